//go:build !linux

package confine

import (
	"os/exec"
	"runtime"

	"hooklab/sessions/proc"
)

func startApart(*proc.Group, *exec.Cmd) error {
	return &Unavailable{Part: "Linux's namespaces, which fence files, the network and processes", Cause: "it runs " + runtime.GOOS}
}

func (p plan) build() (scratch string, err error) { return p.Scratch, nil }

func shield() error { return nil }
