package scaffold

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"hooklab/labs"
	"hooklab/sessions/doc"
)

// Schema is the JSON Schema of lab.yaml. It is drawn from the types that doc.Bind
// fills, by the same rules, so it knows every key. Rules beyond shape are left to loading.
func Schema() ([]byte, error) {
	d := definitions{}
	root := d.object(reflect.TypeFor[labs.Lab]())
	root.Schema, root.Title, root.Definitions = "http://json-schema.org/draft-07/schema#", "A hooklab lab", d
	root.Required = []string{"format", "title", "history", "checks", "answers"}
	data, err := json.MarshalIndent(root, "", "  ")
	return append(data, '\n'), err
}

// definitions name each struct once, which lets a step hold steps.
type definitions map[string]*jsonschema.Schema

func (d definitions) of(t reflect.Type) *jsonschema.Schema {
	if t == reflect.TypeFor[*doc.Node]() {
		return &jsonschema.Schema{}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return anyOf(d.of(t.Elem()), &jsonschema.Schema{Type: "null"})
	case reflect.Struct:
		return d.named(t)
	case reflect.Slice:
		// One value may stand for a list of one.
		return anyOf(&jsonschema.Schema{Types: []string{"array", "null"}, Items: d.of(t.Elem())}, d.of(t.Elem()))
	case reflect.Map:
		return &jsonschema.Schema{Types: []string{"object", "null"}, AdditionalProperties: d.of(t.Elem())}
	case reflect.Bool:
		return &jsonschema.Schema{Enum: []any{true, false, "true", "false", "yes", "no", nil}}
	case reflect.Int:
		return &jsonschema.Schema{Types: []string{"integer", "string", "null"}, Pattern: `^[-+]?\d+$`}
	case reflect.Float64:
		return &jsonschema.Schema{Types: []string{"number", "string", "null"}, Pattern: `^[-+]?[\d.]+([eE][-+]?\d+)?$`}
	default:
		return &jsonschema.Schema{Types: []string{"string", "number", "boolean", "null"}}
	}
}

func (d definitions) named(t reflect.Type) *jsonschema.Schema {
	name := t.String()
	if _, known := d[name]; !known {
		d[name] = nil
		schema := d.object(t)
		if short, ok := reflect.New(t).Interface().(doc.Shorthand); ok {
			plain := d.object(t).Properties[short.ShorthandKey()]
			schema = anyOf(schema, &jsonschema.Schema{Not: &jsonschema.Schema{Type: "object"}, AllOf: []*jsonschema.Schema{plain}})
		}
		d[name] = schema
	}
	return &jsonschema.Schema{Ref: "#/definitions/" + name}
}

func (d definitions) object(t reflect.Type) *jsonschema.Schema {
	schema := &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{"$schema": {Type: "string"}},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	var add func(reflect.Type)
	add = func(t reflect.Type) {
		for field := range t.Fields() {
			if key := field.Tag.Get("doc"); key != "" {
				schema.Properties[key] = d.of(field.Type)
			} else if field.Anonymous {
				add(field.Type)
			}
		}
	}
	add(t)
	return schema
}

func anyOf(schemas ...*jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: schemas}
}
