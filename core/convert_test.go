package core

import (
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"unstuck/core/report"
)

// eachField calls visit for every plain value within v, after making room for it behind pointers and in slices.
func eachField(v reflect.Value, path string, visit func(path string, field reflect.Value)) {
	switch {
	case v.Type() == reflect.TypeFor[time.Time]():
		visit(path, v)
	case v.Type() == reflect.TypeFor[report.Report](): // it crosses whole
		visit(path, v.FieldByName("ID"))
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				eachField(value, path+"."+field.Name, visit)
			}
		}
	case v.Kind() == reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		eachField(v.Elem(), path, visit)
	case v.Kind() == reflect.Slice:
		if v.Len() == 0 {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
		eachField(v.Index(0), path, visit)
	default:
		visit(path, v)
	}
}

func fieldsSetIn[T any](value T) (paths []string) {
	eachField(reflect.ValueOf(&value).Elem(), "", func(path string, field reflect.Value) {
		if !field.IsZero() {
			paths = append(paths, path)
		}
	})
	return paths
}

// assertKeepsEachField sets one field at a time, so that two that are swapped show as well as one that is left out.
func assertKeepsEachField[From, To any](t *testing.T, convert func(From) To) {
	t.Helper()
	eachField(reflect.ValueOf(new(From)).Elem(), "", func(chosen string, _ reflect.Value) {
		var from From
		eachField(reflect.ValueOf(&from).Elem(), "", func(path string, field reflect.Value) {
			if path == chosen {
				sample := map[reflect.Kind]any{reflect.String: "x", reflect.Bool: true, reflect.Int: 1, reflect.Int64: 1, reflect.Struct: time.Unix(1, 0)}
				field.Set(reflect.ValueOf(sample[field.Kind()]).Convert(field.Type()))
			}
		})
		assert.Equal(t, []string{chosen}, fieldsSetIn(convert(from)), "%T", from)
	})
}

func TestNoFieldIsLostBetweenTheEngineAndAnAgent(t *testing.T) {
	assertKeepsEachField(t, NextStep.forAgent)
	assertKeepsEachField(t, Failure.forAgent)
	assertKeepsEachField(t, Missed.forAgent)
	assertKeepsEachField(t, LoggedEnd.forAgent)
	assertKeepsEachField(t, verdictOf)
	assertKeepsEachField(t, dropOf)
	assertKeepsEachField(t, orderOf)
	assertKeepsEachField(t, agentOf)
	assertKeepsEachField(t, pauseOf)
	assertKeepsEachField(t, alertOf)
}
