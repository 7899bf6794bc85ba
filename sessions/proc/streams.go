package proc

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"time"
)

// MaxOutput is how much of each stream is kept.
const MaxOutput = 16 << 20

type exitError int

func (e exitError) Error() string { return "exit status " + strconv.Itoa(int(e)) }

// capture keeps the start of a stream and drains the rest, so a writer never blocks.
type capture struct {
	mu        sync.Mutex
	kept      bytes.Buffer
	truncated bool
	closed    chan struct{}
}

func (c *capture) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	room := MaxOutput - c.kept.Len()
	c.kept.Write(p[:min(len(p), room)])
	c.truncated = c.truncated || len(p) > room
	return len(p), nil
}

func (c *capture) text() (text string, truncated bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.kept.String(), c.truncated
}

// streams are our own pipes rather than exec's, which would break them under a
// background child. The real agents let such a child live on.
type streams struct {
	stdin     *os.File
	outputs   []*capture
	childEnds []*os.File
}

func attach(cmd *exec.Cmd, spec Spec) (*streams, error) {
	s := &streams{}
	r, w, err := os.Pipe()
	if err != nil {
		return s, err
	}
	cmd.Stdin, s.stdin, s.childEnds = r, w, []*os.File{r}
	if cmd.Stdout, err = s.output(); err != nil {
		return s, err
	}
	cmd.Stderr = cmd.Stdout
	if !spec.Merge {
		cmd.Stderr, err = s.output()
	}
	return s, err
}

func (s *streams) output() (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{closed: make(chan struct{})}
	s.outputs, s.childEnds = append(s.outputs, c), append(s.childEnds, w)
	go func() {
		defer close(c.closed)
		defer r.Close()
		_, _ = io.Copy(c, r) // what was read so far is the result
	}()
	return w, nil
}

func (s *streams) started() {
	for _, f := range s.childEnds {
		_ = f.Close()
	}
}

func (s *streams) collect(result *Result) {
	deadline := time.Now().Add(settleTime)
	for i, c := range s.outputs {
		select {
		case <-c.closed:
		case <-time.After(time.Until(deadline)):
			result.HeldOpen = true
		}
		text, truncated := c.text()
		result.Truncated = result.Truncated || truncated
		if i == 0 {
			result.Stdout = text
		} else {
			result.Stderr = text
		}
	}
}
