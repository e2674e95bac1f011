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
	"slices"

	"unstuck/assets"
	"unstuck/core/words"
)

// BundleArchive names the packed bundle in the folder that WriteBundle fills. It is the one to add: DSH copies
// an archive, but only links to a folder, and loses the bundle with it.
const BundleArchive = packageName + ".tgz"

// bundleRowID differs from rowID because two rows may not share an id.
const bundleRowID = rowID + "-bundle"

const bundlePatch = `- insert:
    - id: ` + bundleRowID + `
      name: ` + packageName + "\n"

const iconName = "icon.svg"

// cardFiles dress the bundle on DSH's Plugins page.
func cardFiles() []packageFile {
	texts := func(l words.Language) []byte {
		return encode(object{"meta": object{"title": l.T("package.title"), "description": l.T("package.description")}})
	}
	return []packageFile{
		{iconName, []byte(assets.AppIconSVG)}, {"locale/en.json", texts(words.English)}, {"locale/zh.json", texts(words.Chinese)},
	}
}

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
	patch := []packageFile{{patchName, []byte(bundlePatch)}} // first, since it marks the folder as ours
	files := slices.Concat(patch, cardFiles(), t.packageFiles(asBundle))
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
