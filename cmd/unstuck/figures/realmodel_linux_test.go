package figures

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"unstuck/cmd/unstuck/figures/internal/trial"
)

var (
	modelURL    = flag.String("model-url", "", "BenchmarkRealModel's OpenAI-compatible server, such as http://127.0.0.1:8080/v1; a key goes in MODEL_API_KEY")
	modelName   = flag.String("model", "", "the model's name on that server")
	seeds       = flag.Int("seeds", 5, "how often each task is run in each arm; 0 only counts the samples that are there")
	responses   = flag.Int("responses", 4, "how many responses the model may give in one sample")
	maxTokens   = flag.Int("max-tokens", 100, "the limit of one response; a model that reasons needs far more")
	samplesFile = flag.String("samples", "", "a file that keeps each sample, from which a later run goes on")
)

// BenchmarkRealModel compares how a real model gets out of loops with DSH alone, under Observe and under Recover.
func BenchmarkRealModel(b *testing.B) {
	if *modelURL == "" && *modelName == "" {
		b.Skip("needs -model-url and -model")
	}
	if *modelURL == "" || *modelName == "" || *responses < 1 {
		b.Fatal("give both -model-url and -model, and at least 1 for -responses")
	}
	bubblewrap, err := exec.LookPath("bwrap")
	require.NoError(b, err, "the model's commands are really run, so install bubblewrap to confine them")
	bench := trial.Bench{
		Bubblewrap: bubblewrap,
		Unstuck:    build(b),
		Model:      trial.Model{URL: *modelURL, Name: *modelName, Key: os.Getenv("MODEL_API_KEY"), MaxTokens: *maxTokens},
		Responses:  *responses,
	}
	bench.CheckJail(b)
	path := cmp.Or(*samplesFile, filepath.Join(b.TempDir(), "samples.jsonl"))
	for b.Loop() {
		b.Log("\n" + trial.Table(bench.Measure(b, trial.Traps, *seeds, path)))
	}
}
