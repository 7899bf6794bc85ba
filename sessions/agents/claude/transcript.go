package claude

import (
	"path/filepath"
	"regexp"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"

	"github.com/google/uuid"
)

var notInSlug = regexp.MustCompile(`[^A-Za-z0-9]`)

// TranscriptPath implements hooks.Transcriber.
func (s *session) TranscriptPath() string {
	if s.Subagent != nil {
		return s.transcript("/subagents/agent-" + s.agentID())
	}
	return s.transcript("")
}

func (s *session) transcript(part string) string {
	slug := notInSlug.ReplaceAllString(s.Dir, "-")
	return filepath.Join(s.StateDir(ConfigDir(s.Site)), "projects", slug, s.ID.String()+part+".jsonl")
}

// Transcribe implements hooks.Transcriber. The program also writes lines of many other types.
func (s *session) Transcribe(o hooks.Occurrence) *doc.Node {
	role, content := "user", doc.Value(o.Text)
	switch o.Stage {
	case hooks.BeforeCall:
		use := doc.Object("type", "tool_use", "id", s.toolUseID(), "name", o.Call.Tool, "input", o.Call.Input)
		role, content = "assistant", doc.Array(use)
	case hooks.AfterBatch:
		result := doc.Object("tool_use_id", s.toolUseID(), "type", "tool_result")
		content = doc.Array(result.With("content", o.Report.Told, "is_error", o.Report.Failed))
	case hooks.Reply:
		role, content = "assistant", textBlocks(o.Text)
	default:
	}
	line := doc.Object("type", role, "message", doc.Object("role", role, "content", content))
	if o.Stage == hooks.Stop {
		line = line.With("isMeta", true)
	}
	now := hooks.Timestamp(time.Now())
	return line.With("uuid", uuid.New(), "timestamp", now, "cwd", s.Cwd, "sessionId", s.ID, "version", profile.Version)
}
