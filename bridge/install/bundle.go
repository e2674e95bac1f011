package install

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// BundleArchive names the packed bundle in the folder that WriteBundle fills. It is the one to add: DSH copies
// an archive, but only links to a folder, and loses the bundle with it.
const BundleArchive = packageName + ".tgz"

// bundleRowID differs from rowID because two rows may not share an id.
const bundleRowID = rowID + "-bundle"

const bundlePatch = `- insert:
    - id: ` + bundleRowID + `
      name: ` + packageName + "\n"

// The manifest declares no DSH version range, so that no upgrade of DSH refuses the bundle.
const bundleManifest = `{
  "name": "` + packageName + `",
  "version": %q,
  "description": "Connects DSH to the Unstuck app, which stops looping agents and retries failed model requests.",
  "license": "MIT",
  "type": "module",
  "main": "./` + pluginName + `",
  "files": ["` + pluginName + `", "` + patchName + `"],
  "dsh": { "bundle": { "patch": "./` + patchName + `" } }
}
`

// WriteBundle writes the plugin as a package for `dsh plugin add`, both unpacked and as BundleArchive, into a
// folder that is new, empty or holds an earlier bundle.
func (t Target) WriteBundle(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(entries) > 0 && !holds(filepath.Join(dir, patchName), []byte(bundlePatch)) {
		return fmt.Errorf("%s holds other files; name a new or empty folder for the bundle", dir)
	}
	files := []packageFile{
		{patchName, []byte(bundlePatch)}, // first, since it marks the folder as ours
		{pluginName, t.Plugin},
		{manifestName, fmt.Appendf(nil, bundleManifest, packageVersion(t.Version))},
	}
	archive, err := pack(files)
	if err != nil {
		return err
	}
	_, err = writeFiles(dir, append(files, packageFile{BundleArchive, archive}))
	return err
}

// pack makes an npm tarball. It records no time or owner, so the same files give the same bytes.
func pack(files []packageFile) ([]byte, error) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	packed := tar.NewWriter(zipped)
	for _, file := range files {
		header := tar.Header{Name: "package/" + file.name, Mode: 0o644, Size: int64(len(file.data))}
		if err := packed.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := packed.Write(file.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(packed.Close(), zipped.Close())
	return archive.Bytes(), err
}

// packageVersion gives the semantic version that a package must have.
func packageVersion(version string) string {
	version = strings.TrimPrefix(version, "v")
	if regexp.MustCompile(`^\d+\.\d+\.\d+([-+][0-9A-Za-z.+-]+)?$`).MatchString(version) {
		return version
	}
	return "0.0.0-dev"
}
