package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
)

// maxLine bounds memory. Only a line with pasted pictures comes near it.
const maxLine = 24 << 20

// read gives each line that an agent knows to use, and counts the others.
func (im *importer) read(from io.Reader, use func(hooks.Saved)) error {
	in := bufio.NewReaderSize(transform.NewReader(from, unicode.BOMOverride(transform.Nop)), 1<<20)
	var line []byte
	for {
		part, err := in.ReadSlice('\n')
		if len(line) <= maxLine {
			line = append(line, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		im.readLine(bytes.TrimSpace(line), use)
		if line = line[:0]; errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (im *importer) readLine(line []byte, use func(hooks.Saved)) {
	if len(line) == 0 {
		return
	}
	saved, known, err := im.decode(line)
	switch {
	case err != nil && !jsontext.Value(line).IsValid(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)):
		im.Damaged++
		// A program that was killed and resumed writes its next line straight after the one that it cut short.
		firstKey, _, _ := bytes.Cut(line, []byte(":"))
		if next := bytes.LastIndex(line, firstKey); next > 0 {
			if saved, known, _ = im.decode(line[next:]); known {
				use(saved)
			}
		}
	case known && err == nil:
		use(saved)
	default:
		im.Unknown++
	}
}

// decode asks each agent in turn, until the first that knows a line settles whose transcript it is.
func (im *importer) decode(line []byte) (saved hooks.Saved, known bool, err error) {
	for _, agent := range agents.All {
		reader, can := agent.(hooks.TranscriptReader)
		if !can || im.agent != nil && im.agent != agent {
			continue
		}
		if saved, known, err = reader.ReadSaved(line); known && err == nil {
			im.agent = agent
			break
		}
	}
	return saved, known, err
}

// Readable names the agents whose transcripts can be imported.
func Readable() (names []string) {
	for _, agent := range agents.All {
		if _, can := agent.(hooks.TranscriptReader); can {
			names = append(names, agent.Profile().Name)
		}
	}
	return names
}
