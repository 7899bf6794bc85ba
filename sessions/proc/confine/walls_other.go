//go:build !linux

package confine

import (
	"os/exec"
	"runtime"
)

func startApart(*exec.Cmd) error {
	return &Unavailable{Part: "Linux's namespaces, which fence files, the network and processes", Cause: "it runs " + runtime.GOOS}
}

func (p plan) build() (scratch string, err error) { return p.Scratch, nil }

func shield() error { return nil }
