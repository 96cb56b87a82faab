package bundle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Build builds the game that pattern names, and publishes it.
func (t Toolchain) Build(ctx context.Context, pattern string, to Destination, out io.Writer) error {
	site, err := t.Site(ctx, pattern)
	if err == nil && to.Verifier != "" {
		site.Verifier, err = t.Verifier(ctx, pattern)
	}
	if err == nil {
		err = site.Publish(ctx, to, out)
	}
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted, so nothing was written")
	}
	return err
}

// Publish writes the site and prints the sizes. It removes what an earlier build wrote and this one lacks.
// It never replaces or removes anything else: if it would have to, it writes nothing. Nor does it if ctx ends first.
func (s Site) Publish(ctx context.Context, to Destination, out io.Writer) error {
	to.Dir = filepath.Clean(to.Dir)
	static, err := s.Static.List()
	if err != nil {
		return err
	}
	files, err := s.contents(static, to.Dir)
	if err != nil {
		return err
	}
	names := files.names()
	var staticBytes int64
	for _, file := range static.Files {
		staticBytes += file.Info.Size()
	}
	if err := to.check(s.Static, names); err != nil {
		return err
	}
	builtSizes, err := interruptible(ctx, func() string { return s.Built.Sizes(to.Dir) })
	if err != nil {
		return err
	}
	if err := to.write(ctx, names, files.open, s.Verifier); err != nil {
		return err
	}

	fmt.Fprint(out, builtSizes)
	if n := len(static.Files); n > 0 {
		fmt.Fprint(out, sizeLine(staticBytes, fmt.Sprintf("%s from %s%c", countFiles(n), StaticName, filepath.Separator)))
	}
	next := "publish the folder"
	if archive, err := os.Stat(to.Zip); err == nil {
		fmt.Fprint(out, sizeLine(archive.Size(), to.Zip))
		warnOfItchLimits(out, files)
		next = "upload " + to.Zip
	}
	if to.Verifier != "" {
		fmt.Fprint(out, sizeLine(int64(len(s.Verifier)), to.Verifier+", for your server"))
	}
	for _, note := range static.LeftOut {
		fmt.Fprintln(out, "Left out", note)
	}
	fmt.Fprintf(out, "Open %s, or %s.\n", pathIn(to.Dir, PageName), next)
	return nil
}

// contents returns all that is published. It adds to the built files those that Load and the hosts need.
func (s Site) contents(static Listing, dir string) (contents, error) {
	files := static.contents()
	noJekyll, err := needsNoJekyll(files, dir)
	if err != nil {
		return nil, err
	}
	if noJekyll {
		s.Built[noJekyllName] = nil
	}
	if s.Built.CallsLoad() {
		m, err := static.manifest(s.Built)
		if err != nil {
			return nil, err
		}
		if err := files.addCopies(m); err != nil {
			return nil, err
		}
		s.Built[ManifestName] = m.Text()
	}
	files.addFiles(s.Built)
	return files, nil
}

// write makes all its files in temporary folders before it moves or removes any, so that an interrupt or a
// full disk leaves the old ones whole. Each such folder is beside its target, as a rename cannot change disks.
func (to Destination) write(ctx context.Context, names []string, open opener, verifier []byte) error {
	temp, removeTemp, err := makeTemp(to.Dir)
	if err != nil {
		return notWritten(err)
	}
	defer removeTemp()
	files := digests{}
	for _, name := range names {
		if files[name], err = copyFile(ctx, temp, name, open); err != nil {
			return err
		}
	}
	plan, err := planUpdate(ctx, to.Dir, files)
	if err != nil {
		return err
	}
	if err := writeRecord(temp, plan.write); err != nil {
		return notWritten(err)
	}

	// The zip is made from the copies, so that it matches the folder even if static has changed meanwhile.
	openCopy := func(name string) (io.ReadCloser, error) { return os.Open(pathIn(temp, name)) }
	extras := map[string]func(io.Writer) error{
		to.Zip: func(w io.Writer) error { return writeZip(ctx, w, slices.Sorted(maps.Keys(files)), openCopy) },
		to.Verifier: func(w io.Writer) error {
			_, err := w.Write(verifier)
			return err
		},
	}
	delete(extras, "")
	made := map[string]string{} // where each of those is, by its target
	for target, write := range extras {
		folder, removeFolder, err := makeTemp(filepath.Dir(target))
		if err != nil {
			return notWritten(err)
		}
		defer removeFolder()
		made[target] = filepath.Join(folder, filepath.Base(target))
		if err := createFile(made[target], write); err != nil {
			return err
		}
	}

	if err := ctx.Err(); err != nil {
		return err
	}
	if err := plan.apply(temp); err != nil {
		return err
	}
	for target, file := range made {
		if err := os.Rename(file, target); err != nil {
			return err
		}
	}
	return nil
}

// copyFile copies a file into dir, and returns its digest.
func copyFile(ctx context.Context, dir, name string, open opener) (sum string, err error) {
	source, err := open(name)
	if err != nil {
		return "", err
	}
	defer source.Close()
	err = createFile(pathIn(dir, name), func(w io.Writer) (err error) {
		sum, err = digest(ctx, io.TeeReader(source, w))
		return err
	})
	return sum, err
}

func createFile(path string, write func(io.Writer) error) error {
	if err := makeFolderFor(path); err != nil {
		return notWritten(err)
	}
	file, err := os.Create(path)
	if err != nil {
		return notWritten(err)
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		return notWritten(err)
	}
	return nil
}

func notWritten(err error) error {
	return fmt.Errorf("%w; choose an output folder that can be written", err)
}

func countFiles(n int) string {
	if n == 1 {
		return "1 file"
	}
	return fmt.Sprint(n, " files")
}
