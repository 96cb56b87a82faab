package bundle

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
)

// tempName matches a temporary folder, and gives the process that made it.
var tempName = regexp.MustCompile(`^\.frameloop-tmp-(\d+)-\d+$`)

// makeTemp makes a temporary folder in dir, and removes any there that a killed build left.
// The function that it returns removes the folder, and those that were made to hold it if they are empty.
func makeTemp(dir string) (temp string, remove func(), err error) {
	removeAbandoned(dir)
	missing := missingFolders(dir)
	remove = func() {
		_ = os.RemoveAll(temp)
		for _, folder := range missing {
			_ = os.Remove(folder) // it fails unless the folder is empty
		}
	}
	if err = os.MkdirAll(dir, 0o777); err == nil {
		temp, err = os.MkdirTemp(dir, fmt.Sprintf(".frameloop-tmp-%d-", os.Getpid()))
	}
	if err != nil {
		remove()
	}
	return temp, remove, err
}

// missingFolders returns dir and its parents, up to the first that exists.
func missingFolders(dir string) (missing []string) {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err == nil {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

// removeAbandoned spares the folders of builds that are under way, as several may share dir.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir) // it need not exist yet
	for _, entry := range entries {
		match := tempName.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		if pid, err := strconv.Atoi(match[1]); err == nil && !isRunning(pid) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name())) // it may be another user's
		}
	}
}

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid) // on Windows this is the test, and elsewhere the signal is
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
