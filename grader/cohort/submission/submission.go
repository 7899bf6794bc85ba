// Package submission writes and reads the one file that a learner hands in.
//
// It is a gzipped tar: submission.json first, then each lab's workspace under
// labs/ID. Whoever reads one must assume that it was made to do harm.
package submission

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"hooklab/labs/progress"
	"hooklab/sessions/doc"
)

// Format is the newest version of the file.
const Format = 1

// The limits of a submission, unpacked. Folders and links count as files.
const (
	MaxSize  = 256 << 20
	MaxFiles = 50_000
	maxPath  = 1024
	maxName  = 100
	maxLabs  = 500
)

const (
	manifestName = "submission.json"
	labsFolder   = "labs"
)

var (
	errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB unpacked", MaxSize>>20)
	errTooMany  = fmt.Errorf("it holds more than the limit of %d files", MaxFiles)
	errForeign  = errors.New("it is not a hooklab submission; `hooklab submit` writes one")
	plainID     = regexp.MustCompile(`^[A-Za-z0-9][\w-]{0,99}$`)
)

// Manifest is what a submission says about itself.
type Manifest struct {
	Format    int       `json:"format"`
	Learner   string    `json:"learner"` // a random id
	Name      string    `json:"name"`
	Submitted time.Time `json:"submitted"`
	Labs      []Lab     `json:"labs"`
}

// Lab is one lab that the learner started.
type Lab struct {
	ID string `json:"id"`
	// Was is the folder that the workspace was in, or "" if it had been deleted.
	Was    string       `json:"was"`
	Record progress.Lab `json:"record"`
}

func readManifest(r io.Reader) (m Manifest, err error) {
	data, err := io.ReadAll(io.LimitReader(r, doc.MaxSize+1))
	if err != nil {
		return m, damaged(err)
	} else if len(data) > doc.MaxSize {
		return m, fmt.Errorf("its %s is larger than the limit of %d MiB", manifestName, doc.MaxSize>>20)
	}
	// A newer format may differ in everything but its number.
	var head struct{ Format int }
	if json.Unmarshal(data, &head) != nil || head.Format < 1 {
		return m, errForeign
	} else if head.Format > Format {
		return m, fmt.Errorf("it is in format %d, from a newer hooklab, and this one reads up to %d; upgrade hooklab", head.Format, Format)
	}
	if err = json.Unmarshal(data, &m); err == nil {
		err = m.validate()
	}
	if err != nil {
		return m, damaged(err)
	}
	return m, nil
}

func (m Manifest) validate() error {
	switch _, err := m.Submitted.UTC().MarshalJSON(); {
	case !plainID.MatchString(m.Learner):
		return errors.New("it has no learner id")
	case len(m.Labs) > maxLabs:
		return fmt.Errorf("it lists more than %d labs", maxLabs)
	case err != nil:
		return errors.New("its date is out of range")
	}
	seen := map[string]bool{}
	for _, lab := range m.Labs {
		if !plainID.MatchString(lab.ID) || seen[lab.ID] || lab.Was != "" && !path.IsAbs(lab.Was) {
			return fmt.Errorf("its entry for the lab %.100q makes no sense", lab.ID)
		}
		seen[lab.ID] = true
	}
	return checkName(m.Name)
}

func checkName(name string) error {
	if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("a name must be one line of 1 to %d characters", maxName)
	}
	return nil
}

func damaged(cause error) error {
	if errors.Is(cause, io.ErrUnexpectedEOF) || errors.Is(cause, io.EOF) {
		return errors.New("it is cut short; ask for it to be sent again")
	}
	return fmt.Errorf("it is damaged (%w); ask for it to be submitted again", cause)
}
