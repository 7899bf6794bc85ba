package doc

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// Source is embedded in a struct to receive the node that the struct was read from.
type Source struct {
	Node *Node `json:"-"`
}

// Line is where the value starts in its file.
func (s Source) Line() int {
	if s.Node == nil {
		return 0
	}
	return s.Node.Line
}

// Shorthand is a type that may be written as a plain value, or a list, in place of an object.
type Shorthand interface {
	// ShorthandKey is the key that such a value stands under.
	ShorthandKey() string
}

// Validator is a type with rules beyond its shape. Bind adds the line to its error.
type Validator interface {
	Validate() error
}

// Limited is a type whose size has a limit. Bind asks before it spends time on the node.
type Limited interface {
	CheckSize(n *Node) error
}

// Bind fills target, a pointer, from a node, by the `doc` tags of its fields.
// Embedded structs are flattened. It is strict about keys and easy about
// values: any scalar can be text, and one value can stand for a list of one.
func Bind(n *Node, target any) error {
	return bind(n, reflect.ValueOf(target).Elem(), "the file")
}

var (
	nodeType   = reflect.TypeFor[*Node]()
	sourceType = reflect.TypeFor[Source]()
)

func bind(n *Node, v reflect.Value, what string) error {
	if n.Is(Null) && v.Kind() != reflect.Struct {
		return nil
	}
	if v.Type() == nodeType {
		v.Set(reflect.ValueOf(n))
		return nil
	}
	if limited, ok := v.Addr().Interface().(Limited); ok {
		if err := limited.CheckSize(n); err != nil {
			return Errorf(n.Line, "%v", err)
		}
	}
	if err := bindShape(n, v, what); err != nil {
		return err
	}
	if validator, ok := v.Addr().Interface().(Validator); ok {
		if err := validator.Validate(); err != nil {
			located := Locate(err)
			if located.Line == 0 {
				located.Line = n.Line
			}
			return &located
		}
	}
	return nil
}

func bindShape(n *Node, v reflect.Value, what string) error {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return bind(n, v.Elem(), what)
	case reflect.Struct:
		return bindStruct(n, v, what)
	case reflect.Slice:
		return bindList(n, v, what)
	case reflect.Map:
		return bindMap(n, v, what)
	default:
		return bindScalar(n, v, what)
	}
}

func mismatch(n *Node, what string, want Kind) error {
	if want == String && n.Is(Map) {
		return Errorf(n.Line, "%s should be text; put it in quotes if it holds a colon or starts with a brace", what)
	}
	return Errorf(n.Line, "%s should be %s, not %s", what, want, n.Kind)
}

var booleans = map[string]bool{"true": true, "yes": true, "false": false, "no": false}

func bindScalar(n *Node, v reflect.Value, what string) error {
	switch v.Kind() {
	case reflect.Bool:
		b, ok := booleans[n.Text]
		if !ok {
			return mismatch(n, what, Bool)
		}
		v.SetBool(b)
	case reflect.Int:
		i, err := strconv.ParseInt(n.Text, 10, 0)
		if err != nil {
			return mismatch(n, what, "a whole number")
		}
		v.SetInt(i)
	case reflect.Float64:
		f, err := strconv.ParseFloat(n.Text, 64)
		if err != nil {
			return mismatch(n, what, Number)
		}
		v.SetFloat(f)
	default:
		if n.Is(Map) || n.Is(List) {
			return mismatch(n, what, String)
		}
		v.SetString(n.Text)
	}
	return nil
}

func bindList(n *Node, v reflect.Value, what string) error {
	items := n.Items
	if !n.Is(List) {
		items = []*Node{n}
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if err := bind(item, v.Index(i), "an item of "+what); err != nil {
			return err
		}
	}
	return nil
}

func bindMap(n *Node, v reflect.Value, what string) error {
	if !n.Is(Map) {
		return mismatch(n, what, Map)
	}
	v.Set(reflect.MakeMap(v.Type()))
	for _, m := range n.Members {
		item := reflect.New(v.Type().Elem()).Elem()
		if err := bind(m.Value, item, strconv.Quote(m.Key)); err != nil {
			return err
		}
		v.SetMapIndex(reflect.ValueOf(m.Key), item)
	}
	return nil
}

func bindStruct(n *Node, v reflect.Value, what string) error {
	if short, ok := v.Addr().Interface().(Shorthand); ok && !n.Is(Map) {
		line := n.Line
		n = Object(short.ShorthandKey(), n)
		n.Line = line
	}
	if !n.Is(Map) {
		return mismatch(n, what, Map)
	}
	fields := map[string]reflect.Value{}
	collectFields(n, v, fields)
	for _, m := range n.Members {
		field, ok := fields[m.Key]
		if m.Key == "$schema" {
			continue
		}
		if !ok {
			return Errorf(m.Line, "unknown key %q: %s", m.Key, Suggest(m.Key, slices.Sorted(maps.Keys(fields))))
		}
		if err := bind(m.Value, field, strconv.Quote(m.Key)); err != nil {
			return err
		}
	}
	return nil
}

func collectFields(n *Node, v reflect.Value, fields map[string]reflect.Value) {
	for field, value := range v.Fields() {
		switch key := field.Tag.Get("doc"); {
		case field.Type == sourceType:
			value.Set(reflect.ValueOf(Source{n}))
		case key != "":
			fields[key] = value
		case field.Anonymous:
			collectFields(n, value, fields)
		}
	}
}
