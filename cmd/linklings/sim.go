package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"linklings/battle"
)

const (
	// maxCaseBytes bounds one line of input. A battle of 1,000 turns takes about 40 KB.
	maxCaseBytes     = 16 << 20
	maxDatasetBytes  = 16 << 20
	maxDatasetMemory = 24 << 20 // once decoded
)

type simCommand struct {
	Dataset string `required:"" type:"existingfile" placeholder:"FILE" help:"Battle data as JSON, such as the dataset command prints."`
}

func (c *simCommand) Run(*globals) error {
	file, err := os.Open(c.Dataset)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxDatasetBytes+1))
	if err != nil {
		return err
	}
	if len(text) > maxDatasetBytes {
		return fmt.Errorf("%s is over the limit of %d MiB", c.Dataset, maxDatasetBytes>>20)
	}
	rules, err := battle.CompileJSON(withoutByteOrderMark(text), maxDatasetMemory)
	if _, invalid := errors.AsType[*battle.DatasetError](err); err != nil && !invalid {
		return fmt.Errorf("%s is not a dataset: %w", c.Dataset, err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.Dataset, err)
	}
	return simulate(rules, os.Stdin, os.Stdout)
}

// simulate answers each case as it arrives, so that another program can hold a conversation with it.
func simulate(rules *battle.Rules, in io.Reader, out io.Writer) error {
	cases := bufio.NewScanner(in)
	cases.Buffer(nil, maxCaseBytes)
	for cases.Scan() {
		line := bytes.TrimSpace(withoutByteOrderMark(cases.Bytes()))
		if len(line) == 0 {
			continue
		}
		result, err := rules.Simulate(line)
		_, writeErr := out.Write(append(result, '\n'))
		if err = cmp.Or(err, writeErr); err != nil {
			return err
		}
	}
	if err := cases.Err(); err != nil {
		return fmt.Errorf("read a case (at most %d MiB a line): %w", maxCaseBytes>>20, err)
	}
	return nil
}

func withoutByteOrderMark(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\ufeff")) }
