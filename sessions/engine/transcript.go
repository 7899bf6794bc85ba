package engine

import (
	"os"
	"path/filepath"
	"slices"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// transcript is the file in which an agent keeps the turns so far. It is written only when a hook could read it.
type transcript struct {
	begun     bool
	unwritten []byte
	made      []string // the file, and then the folders that were made for it, innermost first
}

func (c *Conversation) transcribe(o hooks.Occurrence) {
	if rules, ok := c.rules.(hooks.Transcriber); ok && c.host.StandIn == nil {
		c.transcript.begun = true
		c.transcript.unwritten = append(c.transcript.unwritten, rules.Transcribe(o).JSON()+"\n"...)
	}
}

// imagineTranscript gives a fired event the turns that would have led to it.
func (c *Conversation) imagineTranscript(o hooks.Occurrence) {
	if c.transcript.begun || o.Moment == hooks.AtStart || o.Moment == hooks.AtPrompt {
		return
	}
	c.transcribe(hooks.Occurrence{Stage: hooks.Prompt, Text: hooks.DefaultPrompt})
	if o.Stage = hooks.Reply; o.OnTool() {
		o.Stage = hooks.BeforeCall
	}
	c.transcribe(o)
}

// flushTranscript passes over a folder that cannot be written, as the agent would.
func (c *Conversation) flushTranscript() {
	t, files := &c.transcript, c.host.Site.Files
	if len(t.unwritten) == 0 {
		return
	}
	path := c.rules.(hooks.Transcriber).TranscriptPath()
	for missing := path; !slices.Contains(t.made, missing); missing = filepath.Dir(missing) {
		if _, err := files.Lstat(missing); !os.IsNotExist(err) {
			break
		}
		t.made = append(t.made, missing)
	}
	_ = files.MkdirAll(filepath.Dir(path))
	if file, err := files.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		_, _ = file.Write(t.unwritten)
		_ = file.Close()
	}
	t.unwritten = nil
}

// remove leaves any folder in which a hook has put something.
func (t *transcript) remove(files workspace.Files) {
	for _, path := range t.made {
		_ = files.Remove(path)
	}
}
