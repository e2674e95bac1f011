package words

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

func read(t *testing.T, name string) (texts map[string]forms) {
	t.Helper()
	data, err := files.ReadFile(name)
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(data, &texts), name)
	return texts
}

var placeholder = regexp.MustCompile(`{{\.(\w+)}}`)

func placeholders(text string) (names []string) {
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func TestEveryMessageIsDefinedOnceInEachLanguageWithTheSameValues(t *testing.T) {
	names, err := fs.Glob(files, "messages/*.en.yaml")
	require.NoError(t, err)
	seen := map[string]bool{}
	for _, name := range names {
		translated := read(t, strings.Replace(name, ".en.", ".zh-CN.", 1))
		texts := read(t, name)
		assert.ElementsMatch(t, slices.Collect(maps.Keys(texts)), slices.Collect(maps.Keys(translated)), name)
		for id, text := range texts {
			assert.False(t, seen[id], "%s is defined twice", id)
			seen[id] = true
			assert.True(t, English.Has(id) && Chinese.Has(id), "%s lacks a text", id)
			assert.Equal(t, placeholders(text.Other), placeholders(translated[id].Other), id)
			assert.Subset(t, placeholders(text.Other), placeholders(text.One), id)
			assert.NotContains(t, placeholder.ReplaceAllString(text.One+text.Other+translated[id].Other, ""), "{{", id)
		}
	}
	assert.NotEmpty(t, seen)
}

// productCode returns every node of the product's Go files, whichever system they are for.
func productCode(t *testing.T) (nodes []ast.Node) {
	t.Helper()
	require.NoError(t, filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err == nil {
			nodes = slices.AppendSeq(nodes, ast.Preorder(file))
		}
		return err
	}))
	return nodes
}

// literal is empty for anything but a string.
func literal(node ast.Node) (text string) {
	if l, ok := node.(*ast.BasicLit); ok {
		text, _ = strconv.Unquote(l.Value)
	}
	return text
}

func TestEveryIDInTheCodeHasItsMessageAndItsValues(t *testing.T) {
	checked := 0
	for _, node := range productCode(t) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 || literal(call.Args[0]) == "" {
			continue
		}
		if name := types.ExprString(call.Fun); name != "words.Error" && !strings.HasSuffix(name, ".T") {
			continue
		}
		checked++
		id := literal(call.Args[0])
		assert.True(t, English.Has(id), "no message has the id %s", id)
		given := []string{}
		for pair := range slices.Chunk(call.Args[1:], 2) {
			given = append(given, literal(pair[0]))
		}
		if !call.Ellipsis.IsValid() {
			assert.Subset(t, given, placeholders(english()[id].Other), id)
		}
	}
	assert.NotZero(t, checked)
}

func TestValuesStayText(t *testing.T) {
	assert.Equal(t, "<b>{{.Count}} 报了 1 次同样的错误", Chinese.T("loop.same-error", "Tool", "<b>{{.Count}}", "Count", 1))
}

func TestCountPicksTheForm(t *testing.T) {
	assert.Equal(t, "Redirected the agent once", English.T("recovery.redirects", "Count", 1, "N", "1"))
	assert.Equal(t, "Redirected the agent 1,000 times", English.T("recovery.redirects", "Count", 1000, "N", "1,000"))
	assert.Equal(t, "纠偏 1 次", Chinese.T("recovery.redirects", "Count", 1, "N", "1"))
}

func TestEveryErrorInTheCatalogIsInTheCode(t *testing.T) {
	inCode := map[string]bool{}
	for _, node := range productCode(t) {
		inCode[literal(node)] = true
	}
	names, err := fs.Glob(files, "messages/errors*.en.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		for id := range read(t, name) {
			assert.True(t, inCode[id], "nothing uses %s", id)
		}
	}
}
