package live

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"

	"github.com/google/uuid"
)

// model serves the streaming Messages API on loopback, and hands each request to the session.
type model struct {
	url, key, sessionID string
	server              *http.Server
	requests            chan *request
}

// request is one call on the model. It stays open until it is answered.
type request struct {
	Model    string     `json:"model"`
	Tools    []struct{} `json:"tools"`
	Messages []struct {
		Role    string    `json:"role"`
		Content *doc.Node `json:"content"`
	} `json:"messages"`

	id string
	// turn is false for a subagent's request, a prompt hook's, and the program's own errands.
	turn     bool
	subagent bool
	reply    chan reply
}

// reply is a tool call, or else some words.
type reply struct {
	call hooks.Call
	text string
}

func serve(ctx context.Context) (*model, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot serve the scripted model on loopback: %w", err)
	}
	m := &model{url: "http://" + listener.Addr().String(), key: "dummy-" + rand.Text(), sessionID: uuid.NewString(), requests: make(chan *request)}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/messages", m.handle)
	m.server = &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	go func() { _ = m.server.Serve(listener) }() // it returns when closed
	return m, nil
}

func (m *model) close() { _ = m.server.Close() }

func (m *model) handle(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("X-Api-Key") != m.key {
		http.Error(w, "this model serves one hooklab session", http.StatusUnauthorized)
		return
	}
	q := &request{id: rand.Text(), reply: make(chan reply, 1), subagent: r.Header.Get("X-Claude-Code-Agent-Id") != ""}
	if err := json.NewDecoder(r.Body).Decode(q); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	// A hook may start a Claude Code of its own, which inherits our address.
	q.turn = len(q.Tools) > 0 && !q.subagent && r.Header.Get("X-Claude-Code-Session-Id") == m.sessionID
	select {
	case m.requests <- q:
	case <-r.Context().Done():
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, pairs ...any) {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, doc.Object("type", kind).With(pairs...).JSON())
		_ = http.NewResponseController(w).Flush() // a program that has gone is noticed by its output ending
	}
	usage := doc.Object("input_tokens", 1, "output_tokens", 1)
	send("message_start", "message", doc.Object(
		"id", q.messageID(), "type", "message", "role", "assistant", "model", q.Model, "content", doc.Array[any](), "usage", usage))
	select {
	case answer := <-q.reply:
		block, delta, reason := answer.parts("toolu_" + q.id)
		send("content_block_start", "index", 0, "content_block", block)
		send("content_block_delta", "index", 0, "delta", delta)
		send("content_block_stop", "index", 0)
		send("message_delta", "delta", doc.Object("stop_reason", reason), "usage", usage)
		send("message_stop")
	case <-r.Context().Done():
	}
}

func (q *request) messageID() string { return "msg_" + q.id }

func (a reply) parts(id string) (block, delta *doc.Node, stopReason string) {
	if a.call.Tool == "" {
		return doc.Object("type", "text", "text", ""), doc.Object("type", "text_delta", "text", a.text), "end_turn"
	}
	return doc.Object("type", "tool_use", "id", id, "name", a.call.Tool, "input", doc.Object()),
		doc.Object("type", "input_json_delta", "partial_json", a.call.Input.JSON()), "tool_use"
}

// news is what the model has been sent since it last spoke: a tool's result, if any, and other text.
func (q *request) news() (result *doc.Node, texts []string) {
	for _, message := range q.Messages {
		if message.Role == "assistant" {
			result, texts = nil, nil
			continue
		}
		if message.Content.Is(doc.String) {
			texts = append(texts, message.Content.Text)
		}
		for _, block := range message.Content.Elements() {
			if block.Get("type").Str() == "tool_result" {
				result = block
			} else {
				texts = append(texts, block.Get("text").Str())
			}
		}
	}
	return result, texts
}

// textOf reads content that is either text or a list of blocks.
func textOf(content *doc.Node) string {
	texts := []string{content.Str()}
	for _, block := range content.Elements() {
		texts = append(texts, block.Get("text").Str())
	}
	return strings.TrimSpace(strings.Join(texts, "\n"))
}
