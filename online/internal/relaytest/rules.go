package relaytest

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"linklings/battle"
)

var rules = [...]func() (*battle.Rules, error){1: compiled("engine1.json"), 2: compiled("engine2.json")}

func compiled(file string) func() (*battle.Rules, error) {
	return sync.OnceValues(func() (*battle.Rules, error) {
		var dataset battle.Dataset
		doc, err := os.ReadFile(filepath.Join(root, "battle", "testdata", file))
		if err := errors.Join(err, json.Unmarshal(doc, &dataset)); err != nil {
			return nil, err
		}
		return battle.Compile(dataset)
	})
}

// Rules gives a small dataset for an engine. The relay does not have it built in.
func Rules(t testing.TB, engine int) *battle.Rules {
	t.Helper()
	found, err := rules[engine]()
	if err != nil {
		t.Fatal(err)
	}
	return found
}
