package dshtest

import (
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/stretchr/testify/require"
)

// Disabled is a row that turns one of DSH's plugins off.
func Disabled(id string) map[string]any { return object{"id": id, "disabled": true} }

// AddPlugin has every later DSH load a plugin with this source text, such as `export function apply(ctx) {…}`.
func (m *Machine) AddPlugin(id, source string) {
	m.tb.Helper()
	m.Patch = append(m.Patch, m.PluginRow(id, source, nil))
}

// PluginRow saves a plugin's source text, and returns the row that loads it.
func (m *Machine) PluginRow(id, source string, config map[string]any) map[string]any {
	m.tb.Helper()
	path := filepath.Join(m.Home, "plugins", id+".mjs")
	m.write(path, source)
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	plugin := object{"id": id, "name": address.String()}
	if config != nil {
		plugin["config"] = config
	}
	return object{"insert": []object{plugin}}
}

// AddBundle adds a package's archive or folder to a profile, as a person would.
func (m *Machine) AddBundle(profile, path string) {
	m.tb.Helper()
	output, err := m.Command(NewModel(m.tb), "plugin", "--profile", profile, "add", "--offline", path).CombinedOutput()
	require.NoError(m.tb, err, "%s", output)
}

// AddRelay gives every later DSH a provider with one model, which its general adapter reaches by Chat Completions.
func (m *Machine) AddRelay(provider, name string, model *Model) {
	m.relays[provider] = object{
		"api": "openai-completions", "baseURL": model.URL, "apiKeyEnv": "DEEPSEEK_API_KEY",
		"models": []object{{"id": name, "name": name, "contextWindow": 200_000, "maxTokens": 4096}},
	}
	m.Patch = append(m.Patch, object{"id": "llm-pi-ai", "config": object{"providers": maps.Clone(m.relays)}})
}

// UseRelay makes new agents talk to this model as "relay/scripted", and not to DeepSeek.
func (m *Machine) UseRelay(model *Model) {
	m.AddRelay("relay", "scripted", model)
	m.Patch = append(m.Patch, object{"id": "agent-default-model", "config": object{"provider": "relay", "model": "scripted"}})
}

// patchFile saves Patch with these rows laid over it.
func (m *Machine) patchFile(rows ...map[string]any) string {
	m.tb.Helper()
	dir, err := os.MkdirTemp(m.Home, "patch") // a DSH that is still running may read its own again
	require.NoError(m.tb, err)
	path := filepath.Join(dir, "patch.json")
	m.write(path, encode(slices.Concat(m.Patch, rows)))
	return path
}
