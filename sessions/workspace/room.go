package workspace

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// With less than this free, a write may have failed a moment ago.
const spareBytes, spareFiles = 1 << 20, 64

// CheckRoom returns an error if the disk that holds scratch folders is full, or if
// a failure, which may be nil, says that it was. No verdict can be trusted then.
func CheckRoom(failure error) error {
	var disk syscall.Statfs_t
	known := syscall.Statfs(os.TempDir(), &disk) == nil
	low := disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < spareBytes || disk.Files > 0 && disk.Ffree < spareFiles
	if known && low || IsFull(failure) {
		return fmt.Errorf("the disk that holds %s is full; free some space or set TMPDIR", os.TempDir())
	}
	return nil
}

// IsFull reports whether an error blames a full disk. It goes by the words, as git and the shell give nothing else.
func IsFull(err error) bool {
	if err == nil {
		return false
	}
	said := strings.ToLower(err.Error())
	return strings.Contains(said, syscall.ENOSPC.Error()) || strings.Contains(said, "quota exceeded") || strings.Contains(said, "out of diskspace")
}
