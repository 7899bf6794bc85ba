package proc

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"hooklab/sessions/proc/supervisor"
)

// Mount makes a group in a private user and mount namespace, with the user's own id and some overlays.
// Its processes see them at their paths, and hooklab itself under root.
func Mount(overlays []supervisor.Overlay) (g *Group, root string, err error) {
	g = new(Group)
	err = g.startSupervisor(func(spec Spec, streams []*os.File) (*child, error) {
		cmd := Command(spec)
		attr := cmd.SysProcAttr
		attr.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS
		attr.UidMappings, attr.GidMappings = ownIDs("uid_map", os.Geteuid()), ownIDs("gid_map", os.Getegid())
		attr.GidMappingsEnableSetgroups = os.Geteuid() == 0 && maySetGroups()
		// The overlay does its own work with the rights of whoever mounted it.
		attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_DAC_OVERRIDE, unix.CAP_FOWNER, unix.CAP_CHOWN, unix.CAP_FSETID}
		return startCommand(cmd, streams)
	})
	if err != nil {
		return nil, "", errors.New("this machine does not allow a user namespace")
	}
	if _, err := g.ask(supervisor.Request{Overlays: overlays}, nil); err != nil {
		g.Close()
		return nil, "", fmt.Errorf("an overlay cannot be mounted here (%w)", err)
	}
	return g, fmt.Sprintf("/proc/%d/root", g.supervisor.pid), nil
}

// ownIDs maps ids to themselves: the user's own, or all for root, who may write to anyone's files.
func ownIDs(file string, id int) (ids []syscall.SysProcIDMap) {
	if os.Geteuid() != 0 {
		return []syscall.SysProcIDMap{{ContainerID: id, HostID: id, Size: 1}}
	}
	table, _ := os.ReadFile("/proc/self/" + file)
	for line := range strings.Lines(string(table)) {
		var first, outer, size int
		if _, err := fmt.Sscan(line, &first, &outer, &size); err == nil {
			ids = append(ids, syscall.SysProcIDMap{ContainerID: first, HostID: first, Size: size})
		}
	}
	return ids
}

// maySetGroups is false inside a namespace that an ordinary user made.
func maySetGroups() bool {
	rule, _ := os.ReadFile("/proc/self/setgroups")
	return strings.HasPrefix(string(rule), "allow")
}
