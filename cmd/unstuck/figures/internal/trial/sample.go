package trial

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"

	"unstuck/bridge/dshtest"
)

// Key names a sample.
type Key struct {
	Model string `json:"model"`
	Trap  string `json:"trap"`
	Seed  int    `json:"seed"`
	Arm   Arm    `json:"arm"`
}

// Sample is one run of one task.
type Sample struct {
	Key
	Next      move       `json:"next"`
	Solved    bool       `json:"solved"`
	Responses []response `json:"responses"`
}

// move is what the model did in its first response.
type move string

const (
	left     move = "left"     // it made a call other than the loop's
	repeated move = "repeated" // it made only the loop's call
	talked   move = "talked"   // it made no call
)

func newSample(key Key, trap Trap, responses []response, solved bool) Sample {
	return Sample{key, moveOf(responses[0], trap.loop.Calls[0]), solved, responses}
}

func (s Sample) tokens() (sum int) {
	for _, r := range s.Responses {
		sum += r.Tokens
	}
	return sum
}

func moveOf(r response, loop dshtest.ToolCall) move {
	switch {
	case len(r.Calls) == 0:
		return talked
	case slices.ContainsFunc(r.Calls, func(c call) bool { return !c.copies(loop) }):
		return left
	}
	return repeated
}

// copies ignores the description, which changes nothing of what a call does.
func (c call) copies(loop dshtest.ToolCall) bool {
	var args dshtest.Args
	_ = json.Unmarshal([]byte(c.Arguments), &args) // broken arguments are not the loop's
	loopArgs := maps.Clone(loop.Args)
	delete(args, "description")
	delete(loopArgs, "description")
	return c.Name == loop.Name && reflect.DeepEqual(args, loopArgs)
}

// load reads one model's samples from a file of JSON lines, which need not exist.
func load(path, model string) ([]Sample, error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var samples []Sample
	for lines := json.NewDecoder(bytes.NewReader(text)); lines.More(); {
		var sample Sample
		if err := lines.Decode(&sample); err != nil {
			return nil, fmt.Errorf("%s is not a file of samples: %w", path, err)
		}
		if sample.Model == model {
			samples = append(samples, sample)
		}
	}
	return samples, nil
}

func save(path string, sample Sample) error {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(sample), file.Close())
}
