package confine

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	landlocksys "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"

	"hooklab/sessions/proc"
)

const (
	// inmate is the helper's user and group. It is not 0, so executing a program gives it no capability.
	inmate       = 1000
	maxProcesses = 4096
)

var namespaces = []struct {
	flag uintptr
	part string
}{
	{unix.CLONE_NEWUSER, "a user namespace, on which the fences around files, the network and processes depend"},
	{unix.CLONE_NEWNS, "a mount namespace, which hides your files and caps the disk"},
	{unix.CLONE_NEWNET, "a network namespace, which cuts off the network"},
	{unix.CLONE_NEWPID, "a PID namespace, which ends every process"},
	{unix.CLONE_NEWIPC, "an IPC namespace, which hides shared memory"},
}

// startApart starts a helper in new namespaces. As the first process there, it takes all others with it when it ends.
func startApart(cmd *exec.Cmd) error {
	var all uintptr
	for _, namespace := range namespaces {
		all |= namespace.flag
	}
	err := within(all, cmd).Start()
	if err == nil {
		return nil
	}
	for _, namespace := range namespaces {
		trial := within(unix.CLONE_NEWUSER|namespace.flag, proc.Command(proc.Spec{Path: "/bin/sh", Args: []string{"-c", ":"}}))
		if err := trial.Start(); err != nil {
			return lacking(namespace.part, cmp.Or(errors.Unwrap(err), err))
		}
		_ = trial.Wait() // that it started is the answer
	}
	return err
}

func within(flags uintptr, cmd *exec.Cmd) *exec.Cmd {
	attr := cmd.SysProcAttr
	attr.Cloneflags, attr.Pdeathsig = flags, syscall.SIGKILL
	attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: inmate, HostID: os.Geteuid(), Size: 1}}
	attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: inmate, HostID: os.Getegid(), Size: 1}}
	attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SYS_RESOURCE, unix.CAP_NET_ADMIN}
	return cmd
}

func lacking(part string, err error) error {
	if err == nil {
		return nil
	}
	return &Unavailable{Part: part, Cause: err.Error()}
}

// build puts up the walls around this thread, and returns the scratch folder as seen from inside.
func (p plan) build() (scratch string, err error) {
	if p.Trusted {
		return p.Scratch, p.fence(p.Scratch)
	}
	// Should memory run out, the kernel picks these processes before the user's own.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	if err := p.replaceRoot(); err != nil {
		return "", err
	}
	if p.Loopback {
		if err := raiseLoopback(); err != nil {
			return "", lacking("a loopback interface of its own, for a lab's server", err)
		}
	}
	// A new, empty keyring replaces the user's. A kernel that refuses has none to offer the job either.
	_, _ = unix.KeyctlInt(unix.KEYCTL_JOIN_SESSION_KEYRING, 0, 0, 0, 0)
	return tmp, cmp.Or(
		lacking("limits on processes", errors.Join(lower(unix.RLIMIT_NPROC, maxProcesses), lower(unix.RLIMIT_CORE, 0))),
		lacking("a way to give up its rights", errors.Join(
			unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0), unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))),
		p.fence(tmp),
	)
}

// raiseLoopback brings up the one interface of a new network namespace. It leads nowhere else.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

func lower(resource int, most uint64) error {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return err
	}
	return unix.Setrlimit(resource, &unix.Rlimit{Cur: min(limit.Cur, most), Max: min(limit.Max, most)})
}

// fence adds as much of Landlock as the kernel has. Behind the namespaces it is a
// second wall, on which no promise rests; for a trusted job it is the only one.
func (p plan) fence(scratch string) error {
	abi, _ := landlocksys.LandlockGetABIVersion()
	rules := []landlock.Rule{writable(abi, tmp, scratch), landlock.RODirs("/proc"), landlock.RWFiles(devices...)}
	for _, path := range p.Read {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else if err == nil {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	config := landlock.V9
	if p.Loopback { // Landlock knows ports and not addresses, so TCP is left to the namespace
		config.HandledAccessNet = 0
		rules = append(rules, landlock.ROFiles(hostsFile).IgnoreIfMissing())
	}
	if err := config.BestEffort().Restrict(rules...); err != nil {
		return fmt.Errorf("cannot apply Landlock: %w", err)
	}
	return nil
}

// writable asks for moves between folders only where the kernel has that right. On
// Linux 5.13 to 5.18, asking would have the library turn all of Landlock off.
func writable(abi int, dirs ...string) landlock.FSRule {
	rule := landlock.RWDirs(dirs...).WithResolveUnix()
	if abi < 2 {
		return rule
	}
	return rule.WithRefer()
}

// shield keeps the job's own processes from tracing the helper or writing to its output, and so from forging its reply.
func shield() error { return unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) }
