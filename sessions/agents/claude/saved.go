package claude

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

type savedLine struct {
	Type             string `json:"type"`
	Subtype          string `json:"subtype"`
	Cwd              string `json:"cwd"`
	IsMeta           bool   `json:"isMeta"`
	IsSidechain      bool   `json:"isSidechain"`
	IsCompactSummary bool   `json:"isCompactSummary"`
	Message          struct {
		Content jsontext.Value `json:"content"` // text, or a list of blocks
	} `json:"message"`
	ToolUseResult   jsontext.Value `json:"toolUseResult"`
	CompactMetadata struct {
		Trigger string `json:"trigger"`
	} `json:"compactMetadata"`
}

type savedBlock struct {
	Type      string    `json:"type"`
	Text      string    `json:"text"`
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Input     *doc.Node `json:"input"`
	ToolUseID string    `json:"tool_use_id"`
}

// bookkeeping are the types of line that hold no move of the model's or the user's.
var bookkeeping = strings.Fields(`summary attachment progress queue-operation file-history-snapshot last-prompt custom-title
	ai-title tag agent-name permission-mode`)

var (
	// notTyped matches what the program itself adds in the user's name.
	notTyped    = regexp.MustCompile(`^\s*(\[Request interrupted|<(system-reminder|local-command-\w+|bash-\w+|task-notification|ide_\w+)>)`)
	commandPart = regexp.MustCompile(`(?s)<command-(?:name|args)>(.*?)</command-`)
)

// ReadSaved implements hooks.TranscriptReader.
func (Agent) ReadSaved(text []byte) (saved hooks.Saved, known bool, err error) {
	var line savedLine
	if err := doc.Unmarshal(text, &line); err != nil {
		return saved, false, err
	}
	saved = hooks.Saved{Dir: line.Cwd, InSubagent: line.IsSidechain}
	switch {
	case line.Type == "system" && line.Subtype == "compact_boundary":
		saved.Compact = cmp.Or(line.CompactMetadata.Trigger, "auto")
	case line.Type != "user" && line.Type != "assistant":
		return saved, line.Type == "system" || slices.Contains(bookkeeping, line.Type), nil
	case !line.IsMeta && !line.IsCompactSummary:
		err = line.readMessage(&saved)
	}
	return saved, true, err
}

func (l savedLine) readMessage(saved *hooks.Saved) (err error) {
	blocks := []savedBlock{{Type: "text"}}
	if content := l.Message.Content; content.Kind() == '"' {
		err = doc.Unmarshal(content, &blocks[0].Text)
	} else {
		err = doc.Unmarshal(content, &blocks)
	}
	var texts []string
	for _, block := range blocks {
		switch {
		case block.Type == "text" && (l.Type == "assistant" || !notTyped.MatchString(block.Text)):
			texts = append(texts, block.Text)
		case block.Type == "tool_use" && block.Name != "":
			saved.Calls = append(saved.Calls, block.call())
		case block.Type == "tool_result":
			saved.Results = append(saved.Results, hooks.SavedResult{ID: block.ToolUseID, Transcript: l.subagentTranscript()})
		}
	}
	switch text := strings.Join(texts, "\n"); {
	case l.Type == "assistant":
		saved.Say = text
	case saved.Results != nil: // text beside a result is the program's
	case strings.HasPrefix(text, "<command-"):
		for _, part := range commandPart.FindAllStringSubmatch(text, -1) {
			saved.Command = strings.TrimSpace(saved.Command + " " + part[1])
		}
	default:
		saved.Prompt = text
	}
	return err
}

func (l savedLine) subagentTranscript() string {
	var result struct {
		AgentID string `json:"agentId"`
	}
	if !bytes.Contains(l.ToolUseResult, []byte(`"agentId"`)) || json.Unmarshal(l.ToolUseResult, &result) != nil || result.AgentID == "" {
		return ""
	}
	return filepath.Join("subagents", filepath.Base("agent-"+result.AgentID+".jsonl"))
}

func (b savedBlock) call() hooks.SavedCall {
	call, in := hooks.SavedCall{ID: b.ID}, doc.Object().Merge(b.Input)
	name, isMCP := strings.CutPrefix(b.Name, "mcp__")
	server, tool, _ := strings.Cut(name, "__")
	switch neutral := profile.Action(hooks.Call{Tool: b.Name, Input: in}); {
	case currentName(b.Name) == profile.SubagentTool:
		call.Subagent = &hooks.Subagent{Type: in.Get("subagent_type").Str(), Task: in.Get("prompt").Str()}
	case isMCP && server != "" && tool != "":
		call.Action.MCP = &hooks.MCP{Server: server, Tool: tool, Input: in}
	// The neutral form has no place for a switch such as replace_all, or for an edit that creates a file.
	case slices.ContainsFunc(in.Fields(), func(m doc.Member) bool { return m.Value.True() }), neutral.Edit != nil && neutral.Edit.Old == "":
		call.Action = hooks.Action{Tool: b.Name, Input: in}
	default:
		call.Action = neutral
	}
	return call
}
