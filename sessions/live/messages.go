package live

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// messagesAPI is Anthropic's protocol.
var messagesAPI = protocol{
	route: "POST /v1/messages", keyHeader: "X-Api-Key", decode: decodeMessages, begin: beginMessages, finish: finishMessages,
}

// tooLong is the error at which the program compacts.
const tooLong = `{"type": "error", "error": {"type": "invalid_request_error", "message": "prompt is too long"}}`

var usage = doc.Object("input_tokens", 1, "output_tokens", 1)

func decodeMessages(body io.Reader, q *request) error {
	var sent struct {
		Model    string
		Tools    []struct{}
		Messages []struct {
			Role    string
			Content *doc.Node
		}
	}
	err := json.NewDecoder(body).Decode(&sent)
	q.model, q.hasTools, q.results = sent.Model, len(sent.Tools) > 0, map[string]string{}
	for _, message := range sent.Messages {
		if message.Role == "assistant" {
			q.results, q.texts = map[string]string{}, nil
			continue
		}
		if message.Content.Is(doc.String) {
			q.texts = append(q.texts, message.Content.Text)
		}
		for _, block := range message.Content.Elements() {
			if block.Get("type").Str() == "tool_result" {
				q.results[block.Get("tool_use_id").Str()] = textOf(block.Get("content"))
			} else {
				q.texts = append(q.texts, block.Get("text").Str())
			}
		}
	}
	return err
}

// textOf reads content that is either text or a list of blocks.
func textOf(content *doc.Node) string {
	texts := []string{content.Str()}
	for _, block := range content.Elements() {
		texts = append(texts, block.Get("text").Str())
	}
	return strings.TrimSpace(strings.Join(texts, "\n"))
}

func messageID(q *request) string { return "msg_" + q.id }

func beginMessages(w io.Writer, q *request) {
	sendEvent(w, "message_start", "message", doc.Object(
		"id", messageID(q), "type", "message", "role", "assistant", "model", q.model, "content", doc.Array[any](), "usage",
		usage))
}

// callID is the id of the nth call in the reply to a request.
func callID(q *request, n int) string { return fmt.Sprintf("toolu_%s_%d", q.id, n) }

func finishMessages(w io.Writer, q *request, r reply) {
	send := func(index int, block, delta *doc.Node) {
		sendEvent(w, "content_block_start", "index", index, "content_block", block)
		sendEvent(w, "content_block_delta", "index", index, "delta", delta)
		sendEvent(w, "content_block_stop", "index", index)
	}
	reason := "tool_use"
	switch {
	case r.full: // the stream has begun, so the program asks once more, and is refused then
		fmt.Fprintf(w, "event: error\ndata: %s\n\n", tooLong)
		return
	case r.call.Tool == "":
		send(0, doc.Object("type", "text", "text", ""), doc.Object("type", "text_delta", "text", r.text))
		reason = "end_turn"
	default:
		for i, call := range append([]hooks.Call{r.call}, r.further...) {
			send(i, doc.Object("type", "tool_use", "id", callID(q, i), "name", call.Tool, "input", doc.Object()),
				doc.Object("type", "input_json_delta", "partial_json", call.Input.JSON()))
		}
	}
	sendEvent(w, "message_delta", "delta", doc.Object("stop_reason", reason), "usage", usage)
	sendEvent(w, "message_stop")
}
