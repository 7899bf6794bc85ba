package engine

import (
	"os"
	"path/filepath"
	"slices"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// transcript is the files in which an agent keeps the turns so far: one for each session and subagent.
// They are written only when a hook could read them.
type transcript struct {
	unwritten map[string][]byte // by path; nil until the first turn
	made      []string          // the files, and the folders that were made for them
}

func (c *Conversation) transcribe(o hooks.Occurrence) {
	rules, ok := c.rules.(hooks.Transcriber)
	if !ok || c.host.StandIn != nil {
		return
	}
	t, path := &c.transcript, rules.TranscriptPath()
	if t.unwritten == nil {
		t.unwritten = map[string][]byte{}
	}
	t.unwritten[path] = append(t.unwritten[path], rules.Transcribe(o).JSON()+"\n"...)
}

// imagineTranscript gives a fired event the turns that would have led to it.
func (c *Conversation) imagineTranscript(o hooks.Occurrence) {
	if c.transcript.unwritten != nil || o.Moment == hooks.AtStart || o.Moment == hooks.AtPrompt {
		return
	}
	c.transcribe(hooks.Occurrence{Stage: hooks.Prompt, Text: hooks.DefaultPrompt})
	if o.Stage = hooks.Reply; o.OnTool() {
		o.Stage = hooks.BeforeCall
	}
	c.transcribe(o)
}

func (c *Conversation) flushTranscript() {
	for path, lines := range c.transcript.unwritten {
		c.transcript.write(c.host.Site.Files, path, lines)
	}
	clear(c.transcript.unwritten)
}

// write passes over a folder that cannot be written, as the agent would.
func (t *transcript) write(files workspace.Files, path string, lines []byte) {
	for missing := path; !slices.Contains(t.made, missing); missing = filepath.Dir(missing) {
		if _, err := files.Lstat(missing); !os.IsNotExist(err) {
			break
		}
		t.made = append(t.made, missing)
	}
	_ = files.MkdirAll(filepath.Dir(path))
	if file, err := files.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		_, _ = file.Write(lines)
		_ = file.Close()
	}
}

// remove leaves any folder in which a hook has put something.
func (t *transcript) remove(files workspace.Files) {
	slices.Sort(t.made)
	for _, path := range slices.Backward(t.made) {
		_ = files.Remove(path)
	}
}
