package live

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// model serves the scripted model on loopback, and hands each request to the driver.
type model struct {
	url, key string
	protocol protocol
	server   *http.Server
	requests chan *request
	routes   *http.ServeMux
	full     atomic.Bool // the next request is refused as too long
}

// protocol is an API by which programs talk to a model, with streamed replies.
type protocol struct {
	route     string // the pattern of the requests that call the model
	keyHeader string // holds the key, perhaps as a bearer token
	// decode fills in a request from its body.
	decode func(body io.Reader, q *request) error
	// begin, if set, writes what comes before the script's reply is known.
	begin  func(w io.Writer, q *request)
	finish func(w io.Writer, q *request, r reply)
}

// request is one call on the model. It stays open until it is answered.
type request struct {
	id, model string
	header    http.Header
	hasTools  bool
	declared  []*doc.Node // those tools, where an adapter needs them
	failed    bool        // the result came as an error
	// result and texts are what the model has been sent since it last spoke: a tool's result, and other text.
	result string
	texts  []string
	reply  chan reply
	// instructions are those of the texts that came from the developer, in a protocol that keeps them apart.
	instructions []string
	namespace    string // of the tool that gave the result, in that protocol

	results  map[string]string // each tool's, by the call's id, in a protocol that has several in a turn
	subagent string            // the id of the one that asks, in a program that tells them apart
}

// caller is whose request it is.
type caller int

const (
	mainModel     caller = iota // it is the script's next turn
	subagentModel               // it gets the subagent's result
	served                      // the adapter has replied to it
	otherCaller                 // a prompt hook, or an errand of the program's own
	idleModel                   // it is asked too soon, and says nothing yet
)

// reply is a tool call, or else some words.
type reply struct {
	call hooks.Call
	text string
	// Only some protocols can say these.
	further  []hooks.Call // in the same turn
	pause    bool         // it says nothing, and the turn goes on
	overflow bool         // likewise, but it reports more tokens than the model can hold
	full     bool         // the conversation is too long for the model
}

func serve(ctx context.Context, p protocol) (*model, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot serve the scripted model on loopback: %w", err)
	}
	m := &model{url: "http://" + listener.Addr().String(), key: "dummy-" + rand.Text(), protocol: p, requests: make(chan *request)}
	m.routes = http.NewServeMux()
	m.routes.HandleFunc(p.route, m.handle)
	m.server = &http.Server{Handler: m.routes, ReadHeaderTimeout: time.Minute}
	go func() { _ = m.server.Serve(listener) }() // it returns when closed
	return m, nil
}

func (m *model) close() { _ = m.server.Close() }

func (m *model) handle(w http.ResponseWriter, r *http.Request) {
	if strings.TrimPrefix(r.Header.Get(m.protocol.keyHeader), "Bearer ") != m.key {
		http.Error(w, "this model serves one hooklab session", http.StatusUnauthorized)
		return
	}
	if m.full.Swap(false) {
		http.Error(w, tooLong, http.StatusBadRequest)
		return
	}
	q := &request{id: rand.Text(), header: r.Header, reply: make(chan reply, 1)}
	if err := m.protocol.decode(r.Body, q); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	select {
	case m.requests <- q:
	case <-r.Context().Done():
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	if m.protocol.begin != nil {
		m.protocol.begin(w, q)
	}
	_ = http.NewResponseController(w).Flush() // a program that has gone is noticed by its output ending
	select {
	case answer := <-q.reply:
		m.full.Store(answer.full)
		m.protocol.finish(w, q, answer)
	case <-r.Context().Done():
	}
}

// sendEvent writes a server-sent event whose data names its own type.
func sendEvent(w io.Writer, kind string, pairs ...any) {
	fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, doc.Object("type", kind).With(pairs...).JSON())
}
