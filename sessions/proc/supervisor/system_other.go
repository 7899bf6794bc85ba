//go:build !linux

package supervisor

import (
	"os"
	"syscall"
)

// Program is hooklab itself.
func Program() string {
	self, _ := os.Executable() // starting "" then fails, with a message
	return self
}

// On this system a process cannot adopt daemons, so only process groups are ended.
func adoptOrphans()   {}
func children() []int { return nil }

func mount([]Overlay) error { return syscall.ENOTSUP }
