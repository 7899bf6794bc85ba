package codex

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
)

// savedLine is a line of a rollout. What else it holds depends on its type.
type savedLine[Payload any] struct {
	Type    string  `json:"type"`
	Payload Payload `json:"payload"`
}

type savedItem struct {
	Type    string `json:"type"`
	Role    string `json:"role"`
	Content []struct {
		Text string `json:"text"`
	} `json:"content"`
	CallID    string    `json:"call_id"`
	Namespace string    `json:"namespace"`
	Name      string    `json:"name"`
	Arguments *doc.Node `json:"arguments"` // JSON, as text
	Input     string    `json:"input"`
	Action    *doc.Node `json:"action"`
}

// bookkeeping are the types of line and of item that hold no move of the model's or the user's.
var bookkeeping = strings.Fields(`event_msg world_state token_usage_record reasoning function_call_output custom_tool_call_output
	web_search_call ghost_snapshot compaction`)

// notTyped matches what the program itself adds in the user's name: a text all in one tag, or the project's instructions.
var notTyped = regexp.MustCompile(`(?s)^\s*(# AGENTS\.md instructions|<[a-z]+(_[a-z]+)+\b.*</[a-z_]+>\s*$|<skill>)`)

// ReadSaved implements hooks.TranscriptReader.
func (Agent) ReadSaved(text []byte) (saved hooks.Saved, known bool, err error) {
	var line savedLine[struct {
		Cwd string `json:"cwd"`
	}]
	if err := doc.Unmarshal(text, &line); err != nil {
		return saved, false, err
	}
	switch line.Type {
	case "session_meta", "turn_context":
		return hooks.Saved{Dir: line.Payload.Cwd}, true, nil
	case "compacted":
		return hooks.Saved{Compact: "auto"}, true, nil
	case "response_item":
		var item savedLine[savedItem]
		err = doc.Unmarshal(text, &item)
		saved, known = item.Payload.read()
		return saved, known, err
	}
	return saved, slices.Contains(bookkeeping, line.Type), nil
}

func (item savedItem) read() (saved hooks.Saved, known bool) {
	switch item.Type {
	case "message":
		var texts []string
		for _, part := range item.Content {
			if part.Text != "" && (item.Role == "assistant" || !notTyped.MatchString(part.Text)) {
				texts = append(texts, part.Text)
			}
		}
		switch item.Role {
		case "assistant":
			saved.Say = strings.Join(texts, "\n")
		case "user":
			saved.Prompt = strings.Join(texts, "\n")
		}
	case "function_call", "custom_tool_call", "local_shell_call":
		action := item.action()
		return hooks.Saved{Calls: []hooks.SavedCall{{ID: item.CallID, Action: action}}}, action.Forms() == 1
	default:
		return saved, slices.Contains(bookkeeping, item.Type)
	}
	return saved, true
}

// action reads the shell under each of the names that it has had.
func (item savedItem) action() hooks.Action {
	arguments, _ := doc.ParseJSON([]byte(item.Arguments.Str()), doc.Lenient)
	in := doc.Object().Merge(cmp.Or(item.Action, arguments))
	command := cmp.Or(in.Get("cmd"), in.Get("command"))
	name, isMCP := strings.CutPrefix(strings.TrimPrefix(strings.TrimRight(item.Namespace, "_")+"__", "__")+item.Name, "mcp__")
	server, tool, _ := strings.Cut(name, "__")
	switch words := command.Strings(); {
	case isMCP && server != "" && tool != "":
		return hooks.Action{MCP: &hooks.MCP{Server: server, Tool: tool, Input: in}}
	case item.Name == "apply_patch":
		return hooks.Action{Patch: cmp.Or(item.Input, in.Get("input").Str())}
	case !slices.Contains([]string{"", "exec_command", "shell", "shell_command", "container.exec"}, item.Name):
		return hooks.Action{Tool: item.Name, Input: in}
	case command.Is(doc.String):
		return hooks.Action{Shell: command.Str()}
	case len(words) == 2 && words[0] == "apply_patch":
		return hooks.Action{Patch: words[1]}
	case len(words) == 3 && (words[1] == "-lc" || words[1] == "-c") && strings.HasSuffix(words[0], "sh"):
		return hooks.Action{Shell: words[2]}
	default:
		for i, word := range words {
			words[i] = shell.Quote(word)
		}
		return hooks.Action{Shell: strings.Join(words, " ")}
	}
}
