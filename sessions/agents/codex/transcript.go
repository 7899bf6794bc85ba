package codex

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

func (s *session) rollout(thread string) string {
	name := s.Began.Format("2006/01/02/rollout-2006-01-02T15-04-05-") + thread + ".jsonl"
	return filepath.Join(s.StateDir(UserFolder(s.Site)), "sessions", name)
}

// thread is the id of the subagent whose turn it is, or else the session's.
func (s *session) thread() string {
	if s.Subagent != nil {
		return s.UUID("agent", s.Subagent.Number)
	}
	return s.ID.String()
}

func (s *session) callID() string { return fmt.Sprint("call_", s.Calls) }

// TranscriptPath implements hooks.Transcriber.
func (s *session) TranscriptPath() string { return s.rollout(s.thread()) }

// Transcribe implements hooks.Transcriber. Of a rollout's kinds of line, it writes only what the model is sent.
func (s *session) Transcribe(o hooks.Occurrence) *doc.Node {
	item := MessageItem("user", o.Text)
	switch call := CallItem(o.Call, s.callID()); o.Stage {
	case hooks.Reply:
		item = MessageItem("assistant", o.Text)
	case hooks.BeforeCall:
		item = call
	case hooks.AfterBatch:
		item = doc.Object("type", call.Get("type").Str()+"_output", "call_id", s.callID(), "output", o.Report.Told)
	default:
	}
	return doc.Object("timestamp", hooks.Timestamp(time.Now()), "type", "response_item", "payload", item)
}

// MessageItem is some words as a rollout and the model's protocol have them.
func MessageItem(role, text string) *doc.Node {
	kind := "input_text"
	if role == "assistant" {
		kind = "output_text"
	}
	return doc.Object("type", "message", "role", role, "content", doc.Array(doc.Object("type", kind, "text", text)))
}

// CallItem is a call as the model makes it.
func CallItem(call hooks.Call, id string) *doc.Node {
	item, input := doc.Object("type", "function_call", "call_id", id, "name", call.Tool), doc.Object().Merge(call.Input)
	switch action := profile.Action(call); {
	case action.Patch != "":
		return item.With("type", "custom_tool_call", "input", action.Patch)
	case action.Shell != "":
		item, input = item.With("name", execTool), input.Without("command").With("cmd", action.Shell)
	case call.Tool == spawnTool:
		item = item.With("namespace", "multi_agent_v1")
	case strings.HasPrefix(call.Tool, mcpPrefix):
		server, tool, _ := strings.Cut(plain(strings.TrimPrefix(call.Tool, mcpPrefix)), "__")
		item = item.With("namespace", mcpPrefix+server, "name", tool)
	}
	return item.With("arguments", input.JSON())
}
