package submission

import (
	"archive/tar"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
)

type packer struct {
	archive *tar.Writer
	tree    *tree
	skip    []string // the submission itself, which may be written inside a workspace
}

func (p packer) manifest(m Manifest) error {
	data, err := json.MarshalIndent(m, "", "  ")
	if len(data) > doc.MaxSize {
		return fmt.Errorf("your written answers are longer than the limit of %d MiB; shorten them", doc.MaxSize>>20)
	}
	if err == nil {
		err = p.archive.WriteHeader(&tar.Header{Name: manifestName, Mode: 0o644, Size: int64(len(data)), ModTime: m.Submitted})
	}
	if err == nil {
		_, err = p.archive.Write(data)
	}
	return err
}

func (p packer) workspace(ctx context.Context, lab Lab, w labs.Workspace) (Packed, error) {
	packed := Packed{Lab: lab}
	if lab.Was == "" {
		return packed, nil
	}
	for _, part := range []string{filepath.Join(w.Dir, "workspace.json"), w.Project(), w.Origin(), w.Home(), w.System()} {
		err := filepath.WalkDir(part, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !slices.Contains(p.skip, file) {
				err = p.add(&packed, file, entry)
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return errors.Join(err, ctx.Err())
		})
		if err != nil {
			return packed, err
		}
	}
	return packed, nil
}

func (p packer) add(packed *Packed, file string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err != nil {
		return err
	}
	name, _ := workspace.Within(packed.Was, file)
	header := &tar.Header{Name: path.Join(labsFolder, packed.ID, name), Mode: int64(info.Mode().Perm()), ModTime: info.ModTime()}
	var content io.Reader = strings.NewReader("")
	switch target, isLink := linkInside(packed.Was, file, entry); {
	case entry.IsDir():
		header.Typeflag = tar.TypeDir
	case isLink:
		header.Typeflag, header.Linkname = tar.TypeSymlink, target
	case entry.Type().IsRegular():
		f, err := os.Open(file)
		if err != nil {
			return err
		}
		defer f.Close()
		header.Typeflag, header.Size, content = tar.TypeReg, info.Size(), f
	default:
		packed.LeftOut = append(packed.LeftOut, name)
		return nil
	}
	if err := p.tree.admit(header); err != nil {
		return err
	}
	packed.Size += header.Size
	if !entry.IsDir() && !strings.Contains(name, ".git/") {
		packed.Files = append(packed.Files, name)
	}
	if err := p.archive.WriteHeader(header); err != nil {
		return err
	}
	if n, err := io.Copy(p.archive, content); errors.Is(err, tar.ErrWriteTooLong) || err == nil && n < header.Size {
		return fmt.Errorf("%s changed while it was being read", name)
	} else if err != nil {
		return err
	}
	return nil
}

// linkInside gives the target of a link that stays in the workspace, as a relative path.
func linkInside(dir, file string, entry fs.DirEntry) (string, bool) {
	if entry.Type() != fs.ModeSymlink {
		return "", false
	}
	target, err := os.Readlink(file)
	target = workspace.Abs(filepath.Dir(file), target)
	if _, inside := workspace.Within(dir, target); err != nil || !inside {
		return "", false
	}
	relative, err := filepath.Rel(filepath.Dir(file), target)
	return relative, err == nil
}
