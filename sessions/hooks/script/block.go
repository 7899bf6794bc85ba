package script

import (
	"iter"
	"regexp"
	"strings"
)

// Block is a run of statements under one condition, function or handler.
type Block struct {
	Parent *Block
	Kind   BlockKind
	Header string // the condition or signature, as written
	Loop   bool
	Name   string // of a function
}

// BlockKind says when a block runs.
type BlockKind int

// The kinds of block.
const (
	Plain    BlockKind = iota // whenever its parent does
	Branch                    // on a condition, or in a loop
	Rescue                    // after a failure of the script's own
	Function                  // when it is called
)

// Chain yields a block and those that hold it, innermost first.
func (b *Block) Chain() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for at := b; at != nil && yield(at); at = at.Parent {
			continue
		}
	}
}

// Within finds the nearest block of a kind, or nil.
func (b *Block) Within(kind BlockKind) *Block {
	for at := range b.Chain() {
		if at.Kind == kind {
			return at
		}
	}
	return nil
}

// Holds reports whether inner is this block or lies in it.
func (b *Block) Holds(inner *Block) bool {
	for at := range inner.Chain() {
		if at == b {
			return true
		}
	}
	return false
}

// Nearest finds the innermost block that does not always run, or nil.
func (b *Block) Nearest() *Block {
	for at := range b.Chain() {
		if at.Kind != Plain {
			return at
		}
	}
	return nil
}

var (
	rescueHeader   = regexp.MustCompile(`^\s*except\b|\bcatch\s*(\(|$)|\.on\(\s*["']error`)
	functionHeader = regexp.MustCompile(`\b(?:def|function)\s+(\w+)|(\w+)\s*=\s*(?:async\s*)?(?:function\b|.*=>\s*$)`)
	branchHeader   = regexp.MustCompile(`^[\s}]*(if|elif|else|for|while|case|switch)\b`)
	entryHeader    = regexp.MustCompile(`__name__|require\.main|import\.meta`)
)

// open starts a block of Python or JavaScript.
func (b *Block) open(header string) *Block {
	inner := &Block{Parent: b, Header: header}
	switch name := functionHeader.FindStringSubmatch(header); {
	case rescueHeader.MatchString(header):
		inner.Kind = Rescue
	case branchHeader.MatchString(header) && !entryHeader.MatchString(header):
		inner.Kind, inner.Loop = Branch, strings.HasPrefix(strings.TrimSpace(header), "for")
	case name != nil:
		inner.Kind, inner.Name = Function, name[1]+name[2]
	}
	return inner
}
