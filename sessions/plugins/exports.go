package plugins

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// Kind is what a module exports under one name.
type Kind string

// The kinds. The runtime reports the same words.
const (
	Factory  Kind = "factory"
	Constant Kind = "constant" // or an object: it voids the file
	Nameless Kind = "nameless" // a default {server} with no id: so does this
	CommonJS Kind = "commonjs" // module.exports in a form that the agent cannot use: and this
	Class    Kind = "class"    // it cannot be called, which loses the exports after it
	Empty    Kind = "empty"    // a function that returns nothing, on which the agent fails
	Unknown  Kind = ""         // reading cannot tell
)

func (k Kind) voidsFile() bool { return k == Constant || k == Nameless || k == CommonJS }

// Export is one thing that a module exports.
type Export struct {
	Name string
	Kind Kind
	Position
	Hooks []Key // of what a factory returns
	Open  bool  // it may have hooks besides these
}

// Key is a key of an object.
type Key struct {
	Name string
	Position
	Nested bool // it is the first word of a hook's name, with the rest in objects below
}

// reader follows values through a bundle's syntax tree.
type reader struct {
	bundle *Bundle
	code   []byte
	// values has what each variable is declared with, and changed those that are assigned to or written into later.
	values  map[*js.Var]js.IExpr
	changed map[*js.Var]bool
	steps   int
}

// maxSteps ends the following of values that lead to each other.
const maxSteps = 2000

// readExports lists the exports that the agent would use, in the order in which it would call them.
func readExports(b *Bundle) (exports []Export) {
	// With room for the parser's terminator the tree points into this very array, which gives its nodes positions.
	code := append(make([]byte, 0, len(b.Code)+1), b.Code...)
	tree, err := js.Parse(parse.NewInputBytes(code), js.Options{})
	if b.CommonJS && !b.mentions("server") && (!b.mentions("__esModule") || !b.mentions("default")) {
		return []Export{{Name: "default", Kind: CommonJS, Position: Position{b.Path, 1}}}
	} else if err != nil || b.CommonJS {
		return []Export{{Name: "default", Position: Position{b.Path, 1}, Open: true}}
	}
	r := &reader{bundle: b, code: code, values: map[*js.Var]js.IExpr{}, changed: map[*js.Var]bool{}}
	js.Walk(visitor(r.note), tree)
	for _, statement := range tree.List {
		list, ok := statement.(*js.ExportStmt)
		if !ok {
			continue
		}
		for _, alias := range list.List {
			local := alias.Name
			if local == nil {
				local = alias.Binding
			}
			i := slices.IndexFunc(tree.Declared, func(v *js.Var) bool { return bytes.Equal(v.Data, local) })
			if i < 0 {
				continue
			}
			export, alone := r.export(string(alias.Binding), tree.Declared[i])
			if alone {
				return []Export{export}
			}
			if !slices.ContainsFunc(exports, func(e Export) bool { return e.Hooks != nil && slices.Equal(e.Hooks, export.Hooks) }) {
				exports = append(exports, export)
			}
		}
	}
	slices.SortFunc(exports, func(a, b Export) int { return cmp.Compare(a.Name, b.Name) })
	return exports
}

// export describes one export, and reports whether it is a default {id, server}, which the agent uses alone.
func (r *reader) export(name string, variable *js.Var) (e Export, alone bool) {
	r.steps = 0
	e = Export{Name: name, Position: r.position(variable.Data)}
	value := r.value(variable)
	if object, ok := value.(*js.ObjectExpr); ok {
		server := property(object, "server")
		if alone = name == "default" && server != nil; alone && property(object, "id") == nil {
			e.Kind = Nameless
			return e, true
		} else if server != nil {
			value = r.value(server)
		}
	}
	switch value.(type) {
	case *js.ObjectExpr, *js.ArrayExpr, *js.LiteralExpr, *js.TemplateExpr, *js.NewExpr:
		e.Kind = Constant
	case *js.ArrowFunc, *js.FuncDecl, *js.MethodDecl:
		e.Kind = Factory
		if values, _ := returned(value); values == nil {
			e.Kind = Empty
		}
		r.addReturned(&e, value)
	case *js.ClassDecl:
		e.Kind = Class
	default:
		e.Open = true
	}
	return e, alone
}

// addReturned adds the keys of each object that a function returns.
func (r *reader) addReturned(e *Export, function js.IExpr) {
	values, isFunction := returned(function)
	e.Open = e.Open || !isFunction
	for _, value := range values {
		r.addKeys(e, value)
	}
}

// returned lists the values in a function's own return statements.
func returned(function js.IExpr) (values []js.IExpr, isFunction bool) {
	var body *js.BlockStmt
	switch f := function.(type) {
	case *js.ArrowFunc:
		body = &f.Body
	case *js.FuncDecl:
		body = &f.Body
	case *js.MethodDecl:
		body = &f.Body
	default:
		return nil, false
	}
	js.Walk(visitor(func(node js.INode) bool {
		switch node := node.(type) {
		case *js.ArrowFunc, *js.FuncDecl, *js.MethodDecl, *js.ClassDecl:
			return false
		case *js.ReturnStmt:
			if node.Value != nil {
				values = append(values, node.Value)
			}
			return false
		}
		return true
	}), body)
	return values, true
}

func (r *reader) addKeys(e *Export, expr js.IExpr) {
	if variable, ok := expr.(*js.Var); ok && r.changed[declared(variable)] {
		e.Open = true
	}
	switch value := r.value(expr).(type) {
	case nil, *js.LiteralExpr:
	case *js.CondExpr:
		r.addKeys(e, value.X)
		r.addKeys(e, value.Y)
	case *js.CallExpr:
		r.addReturned(e, r.value(value.X))
	case *js.ObjectExpr:
		for _, p := range value.List {
			switch name := nameOf(p); {
			case p.Spread:
				r.addKeys(e, p.Value)
			case name == nil:
				e.Open = true
			case isData(r.value(p.Value)): // such as the plugin's name
			case !slices.ContainsFunc(e.Hooks, func(k Key) bool { return k.Name == string(name) }):
				at := r.position(name)
				if variable, ok := p.Value.(*js.Var); ok && at.Line == 1 { // the parser copies a shorthand's name
					at = r.position(declared(variable).Data)
				}
				e.Hooks = append(e.Hooks, Key{string(name), at, r.holdsObject(p.Value, "execute")})
			}
		}
	default:
		e.Open = true
	}
}

func isData(value js.IExpr) bool {
	switch value.(type) {
	case *js.LiteralExpr, *js.ArrayExpr:
		return true
	}
	return false
}

// holdsObject reports whether a value is an object with another under some name.
func (r *reader) holdsObject(expr js.IExpr, name string) (holds bool) {
	if object, ok := r.value(expr).(*js.ObjectExpr); ok {
		_, holds = r.value(property(object, name)).(*js.ObjectExpr)
	}
	return holds
}

// value looks through variables, brackets and await.
func (r *reader) value(expr js.IExpr) js.IExpr {
	if r.steps++; r.steps > maxSteps {
		return new(js.Var)
	}
	switch e := expr.(type) {
	case *js.Var:
		if value := r.values[declared(e)]; value != nil {
			return r.value(value)
		}
	case *js.GroupExpr:
		return r.value(e.X)
	case *js.CommaExpr:
		return r.value(e.List[len(e.List)-1])
	case *js.UnaryExpr:
		if e.Op == js.AwaitToken {
			return r.value(e.X)
		}
	}
	return expr
}

// note records what a node says of a variable.
func (r *reader) note(node js.INode) bool {
	switch n := node.(type) {
	case *js.FuncDecl:
		if n.Name != nil {
			r.values[declared(n.Name)] = n
		}
	case *js.VarDecl:
		for _, element := range n.List {
			if variable, ok := element.Binding.(*js.Var); ok {
				r.values[declared(variable)] = element.Default
			}
		}
	case *js.BinaryExpr:
		target := n.X
		switch member := target.(type) {
		case *js.DotExpr:
			target = member.X
		case *js.IndexExpr:
			target = member.X
		}
		if variable, ok := target.(*js.Var); ok && n.Op == js.EqToken {
			r.changed[declared(variable)] = true
		}
	}
	return true
}

// position finds the source of a piece of the code. The parser keeps no offsets, so it goes by the address.
func (r *reader) position(piece []byte) Position {
	offset := int(reflect.ValueOf(piece).Pointer() - reflect.ValueOf(r.code).Pointer())
	if offset >= 0 && offset < len(r.code) {
		before := r.bundle.Code[:offset]
		if at, ok := r.bundle.Source(1+strings.Count(before, "\n"), offset-1-strings.LastIndex(before, "\n")); ok {
			return at
		}
	}
	return Position{r.bundle.Path, 1}
}

func declared(variable *js.Var) *js.Var {
	for variable.Link != nil {
		variable = variable.Link
	}
	return variable
}

// nameOf is a property's name, or nil if that is computed.
func nameOf(p js.Property) []byte {
	name := p.Name
	if method, ok := p.Value.(*js.MethodDecl); ok {
		name = &method.Name.PropertyName
	}
	if name == nil || name.Computed != nil {
		return nil
	}
	return bytes.Trim(name.Literal.Data, `"'`)
}

func property(object *js.ObjectExpr, name string) js.IExpr {
	for _, p := range object.List {
		if string(nameOf(p)) == name {
			return p.Value
		}
	}
	return nil
}

// visitor walks a tree, and goes below each node for which it returns true.
type visitor func(js.INode) bool

func (v visitor) Enter(node js.INode) js.IVisitor {
	if v(node) {
		return v
	}
	return nil
}

func (visitor) Exit(js.INode) {}
