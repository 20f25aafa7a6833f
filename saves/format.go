package saves

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"linklings/battle"
	"linklings/battle/boundedjson"
)

// The limits of every stored file, in bytes. A replay is the largest kind.
const (
	maxFileSize = battle.MaxReplayBytes  // unpacked
	maxMemory   = battle.MaxReplayMemory // once decoded
)

// format is one kind of stored file.
type format struct {
	name    string // never changes once released
	version int    // raise it when an older release would lose or misread data
	backups int    // how many earlier copies write keeps
	// editable marks a file that people change by hand, so its checksum is not held against it.
	editable bool
}

// envelope wraps every stored value. Its shape is the same in all releases,
// so that any of them can tell a newer file from a damaged one.
type envelope struct {
	Format  string          `json:"linklings"`
	Version json.Number     `json:"version"`
	SHA256  string          `json:"sha256"` // of Data as compact JSON
	Data    json.RawMessage `json:"data"`
}

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// encode returns value in its envelope, as one line ending in a newline.
func (f format) encode(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", f.name, err)
	}
	// What could not be read back must not replace what can.
	if err := boundedjson.Check(data, reflect.TypeOf(value), maxMemory); err != nil {
		return nil, &Error{TooLarge, f.name, err}
	}
	line, err := json.Marshal(envelope{f.name, json.Number(strconv.Itoa(f.version)), checksum(data), data})
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", f.name, err)
	}
	return append(line, '\n'), nil
}

// inUTF8 reads what editors on Windows save: UTF-16, or a byte order mark first.
func inUTF8(file []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file) // bad bytes are replaced, not refused
	return text
}

// unwrap checks an envelope and returns the JSON inside; path is for errors.
func (f format) unwrap(path string, file []byte) ([]byte, error) {
	var outer envelope
	text := inUTF8(file)
	err := json.Unmarshal(text, &outer)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && f.editable {
		before := text[:syntax.Offset]
		line, column := 1+bytes.Count(before, []byte("\n")), utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
		return nil, &Error{Damaged, path, fmt.Errorf("line %d, column %d: %w", line, column, err)}
	}
	if err != nil || outer.Format == "" {
		return nil, &Error{Damaged, path, fmt.Errorf("it is cut short, or is no %s file", f.name)}
	}
	if outer.Format != f.name {
		return nil, &Error{WrongKind, path, fmt.Errorf("%s, not %s", outer.Format, f.name)}
	}
	version, _ := outer.Version.Float64() // 0 if there is none; an editor may write 1.0 or "1"
	if version > float64(f.version) {
		return nil, &Error{Fault: Newer, Path: path}
	}
	if version < 1 {
		return nil, &Error{Damaged, path, fmt.Errorf("no release wrote version %g", version)}
	}
	var data bytes.Buffer
	if json.Compact(&data, outer.Data) != nil {
		return nil, &Error{Damaged, path, errors.New("it has no data")}
	}
	if !f.editable && checksum(data.Bytes()) != outer.SHA256 {
		return nil, &Error{Damaged, path, errors.New("its checksum does not match")}
	}
	return data.Bytes(), nil
}

// decode reverses encode. Fields that the file lacks keep their values.
func (f format) decode(path string, file []byte, value any) error {
	data, err := f.unwrap(path, file)
	if err != nil {
		return err
	}
	if err := boundedjson.Check(data, reflect.TypeOf(value), maxMemory); err != nil {
		return &Error{TooLarge, path, err}
	}
	if err := json.Unmarshal(data, value); err != nil {
		return &Error{Damaged, path, err}
	}
	return nil
}

// read decodes the file at path into value.
func (f format) read(path string, value any) error {
	file, err := readFile(path)
	if err != nil {
		return err
	}
	return f.decode(path, file, value)
}

// readOrBackup is read, but takes the newest good backup in place of a file
// that is missing or damaged. It returns read's error if there is none.
func (f format) readOrBackup(path string, value any) error {
	err := f.read(path, value)
	if errors.Is(err, Missing) || broken(err) {
		for age := 1; age <= f.backups; age++ {
			if f.read(backupPath(path, age), value) == nil {
				return nil
			}
		}
	}
	return err
}

// broken reports whether err means that a file's bytes are of no use.
func broken(err error) bool {
	return errors.Is(err, Damaged) || errors.Is(err, WrongKind) || errors.Is(err, TooLarge)
}

func readBounded(path string, source io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(source, maxFileSize+1))
	if err != nil {
		return nil, readError(path, err)
	}
	if len(data) > maxFileSize {
		return nil, overLimit(path, maxFileSize)
	}
	return data, nil
}

func overLimit(path string, limit int) error {
	return &Error{TooLarge, path, fmt.Errorf("the limit is %d MiB", limit>>20)}
}
