package dsh

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"unstuck/core/words"
)

// MaxItems limits each list that Unmarshal stores, since an empty block takes far more memory than its text.
const MaxItems = 100_000

// ErrManyItems means that a list was longer than MaxItems.
var ErrManyItems = words.Error("error.log.many-blocks", "Limit", MaxItems)

// Unmarshal accepts whatever JavaScript can write, such as the half of a surrogate pair that is left when a
// stream's chunk ends inside an emoji. Its errors may quote the line.
func Unmarshal(line []byte, into any) error {
	if len(line) > MaxItems { // counting slows decoding, and a shorter line cannot have too many
		return json.Unmarshal(line, into, lenient, json.WithUnmarshalers(json.UnmarshalFromFunc(limitItems)))
	}
	return json.Unmarshal(line, into, lenient)
}

var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// limitItems sees every value that is about to be stored, and leaves the decoding to the library.
func limitItems(d *jsontext.Decoder, _ any) error {
	if _, length := d.StackIndex(d.StackDepth()); length >= MaxItems {
		return ErrManyItems
	}
	return errors.ErrUnsupported
}
