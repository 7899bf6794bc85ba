package live

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"hooklab/sessions/doc"
)

// messagesAPI is Anthropic's protocol.
type messagesAPI struct{}

var usage = doc.Object("input_tokens", 1, "output_tokens", 1)

func (messagesAPI) route() string { return "POST /v1/messages" }

func (messagesAPI) key(r *http.Request) string { return r.Header.Get("X-Api-Key") }

func (messagesAPI) decode(body io.Reader, q *request) error {
	var sent struct {
		Model    string
		Tools    []struct{}
		Messages []struct {
			Role    string
			Content *doc.Node
		}
	}
	err := json.NewDecoder(body).Decode(&sent)
	q.model, q.hasTools = sent.Model, len(sent.Tools) > 0
	for _, message := range sent.Messages {
		if message.Role == "assistant" {
			q.result, q.texts = "", nil
			continue
		}
		if message.Content.Is(doc.String) {
			q.texts = append(q.texts, message.Content.Text)
		}
		for _, block := range message.Content.Elements() {
			if block.Get("type").Str() == "tool_result" {
				q.result = textOf(block.Get("content"))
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

func (messagesAPI) begin(w io.Writer, q *request) {
	sendEvent(w, "message_start", "message", doc.Object(
		"id", messageID(q), "type", "message", "role", "assistant", "model", q.model, "content", doc.Array[any](), "usage",
		usage))
}

func (messagesAPI) finish(w io.Writer, q *request, r reply) {
	block, delta, reason := doc.Object("type", "text", "text", ""), doc.Object("type", "text_delta", "text", r.text), "end_turn"
	if r.call.Tool != "" {
		block = doc.Object("type", "tool_use", "id", "toolu_"+q.id, "name", r.call.Tool, "input", doc.Object())
		delta, reason = doc.Object("type", "input_json_delta", "partial_json", r.call.Input.JSON()), "tool_use"
	}
	sendEvent(w, "content_block_start", "index", 0, "content_block", block)
	sendEvent(w, "content_block_delta", "index", 0, "delta", delta)
	sendEvent(w, "content_block_stop", "index", 0)
	sendEvent(w, "message_delta", "delta", doc.Object("stop_reason", reason), "usage", usage)
	sendEvent(w, "message_stop")
}
