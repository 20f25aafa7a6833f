package saves

import (
	"bufio"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// appendLog adds values to a file that only grows, a line each, and returns
// once they are on disk.
func appendLog[T any](f format, path string, values ...T) error {
	// The newline first ends whatever a killed write has left.
	lines := []byte{'\n'}
	for _, value := range values {
		line, err := f.encode(value)
		if err != nil {
			return err
		}
		lines = append(lines, line...)
	}
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return writeError(path, err)
	}
	isNew := !exists(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, fileMode)
	if err != nil {
		return writeError(path, err)
	}
	if _, err = file.Write(lines); err == nil {
		err = file.Sync()
	}
	if isNew {
		syncFolder(filepath.Dir(path))
	}
	return writeError(path, errors.Join(err, file.Close()))
}

// readLog returns the values in a file written by appendLog, or none if there
// is no file. It passes over lines that are cut short or damaged.
func readLog[T any](f format, path string) ([]T, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, readError(path, err)
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxFileSize)
	lines.Split(splitLongLines)
	var values []T
	for lines.Scan() {
		var value T
		if err := f.decode(path, lines.Bytes(), &value); err == nil {
			values = append(values, value)
		} else if errors.Is(err, Newer) {
			return nil, err
		}
	}
	if err := lines.Err(); err != nil {
		return nil, readError(path, err)
	}
	return values, nil
}

// splitLongLines is bufio.ScanLines, but cuts a line that is too long to be a
// value, so that damage of any length hides none of the lines after it.
func splitLongLines(data []byte, atEOF bool) (int, []byte, error) {
	return bufio.ScanLines(data, atEOF || len(data) == maxFileSize)
}
