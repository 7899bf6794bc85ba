//go:build !linux

package proc

import (
	"errors"

	"hooklab/sessions/proc/supervisor"
)

// Mount fails on this system.
func Mount([]supervisor.Overlay) (g *Group, root string, err error) {
	return nil, "", errors.New("only Linux has overlays")
}
