package cohort

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// pollTime is how often an inbox is looked at. File events do not cross a network share.
const pollTime = 500 * time.Millisecond

// Inbox is where a class's files are.
type Inbox struct {
	Paths  []string // submissions, and folders of them
	Roster string   // a CSV file of who should hand in, or ""
}

// files finds the files under the paths, each once. It passes over the roster, feedback, and hidden files such as .DS_Store.
func (in Inbox) files() (files []string, err error) {
	roster, _ := filepath.Abs(in.Roster)
	seen := map[string]bool{roster: in.Roster != ""}
	for _, root := range in.Paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w; name a submission, or a folder of them", root, errors.Unwrap(err))
		} else if info.IsDir() {
			root += "/" // follows a link
		}
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			skip := err == nil && path != root && (strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(path, feedbackEnding))
			if skip && entry.IsDir() {
				return fs.SkipDir
			}
			// A folder that cannot be read is listed, and so is rejected by name.
			if abs, _ := filepath.Abs(path); !skip && !seen[abs] && (err != nil || !entry.IsDir()) {
				files, seen[abs] = append(files, path), true
			}
			return nil
		})
	}
	if files == nil && in.Roster == "" {
		return nil, fmt.Errorf("there are no files in %s; put there the files that `hooklab submit` writes", strings.Join(in.Paths, " or "))
	}
	return files, nil
}

// Stamp changes whenever a submission or the roster arrives, changes or goes.
func (in Inbox) Stamp() string {
	files, err := in.files()
	stamp := fmt.Appendln(nil, err)
	for _, file := range append(files, in.Roster) {
		if info, err := os.Stat(file); err == nil {
			stamp = fmt.Appendln(stamp, file, info.Size(), info.Mode(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}

// AwaitChange waits until the inbox differs from a stamp, and no file is still being copied into it.
func (in Inbox) AwaitChange(ctx context.Context, seen string) (string, error) {
	for last := seen; ; {
		select {
		case <-ctx.Done():
			return seen, ctx.Err()
		case <-time.After(pollTime):
		}
		now := in.Stamp()
		if now != seen && now == last {
			return now, nil
		}
		last = now
	}
}
