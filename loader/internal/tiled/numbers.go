package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

const gidBytes = 4

// gids reads the numbers of a layer or a chunk, which must be count.
func (d *tileData) gids(n numbers, count int) ([]gid, error) {
	gids, err := d.firstGIDs(n, count+1)
	switch {
	case err != nil:
		return nil, err
	case len(gids) > count:
		return nil, fmt.Errorf("it has more tiles than its %d cells", count)
	case len(gids) < count:
		return nil, fmt.Errorf("it has %d tiles for its %d cells", len(gids), count)
	}
	return gids, nil
}

// firstGIDs stops at most, so that a layer cannot unpack to more than its size.
func (d *tileData) firstGIDs(n numbers, most int) (gids []gid, _ error) {
	switch {
	case bytes.HasPrefix(n.JSON, []byte("[")):
		return splitGIDs(string(n.JSON[1:len(n.JSON)-1]), most)
	case d.Encoding == "csv":
		return splitGIDs(n.Text, most)
	case d.Encoding == "base64":
		if n.JSON != nil && json.Unmarshal(n.JSON, &n.Text) != nil {
			return nil, errors.New("its data is not base64")
		}
		return d.unpackGIDs(n.Text, most)
	case d.Encoding != "":
		return nil, unreadFormat(d.Encoding)
	}
	for _, element := range n.Elements {
		gids = append(gids, element.GID)
	}
	return gids, nil
}

func unreadFormat(name string) error {
	return fmt.Errorf("the game does not read %.20q; in Map Properties, set Tile Layer Format to CSV, zlib or gzip", name)
}

func splitGIDs(text string, most int) (gids []gid, _ error) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		number, err := strconv.ParseUint(word, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("%.20q is not a tile's number", word)
		}
		gids = append(gids, gid(number))
		if len(gids) == most {
			break
		}
	}
	return gids, nil
}

func (d *tileData) unpackGIDs(text string, most int) (gids []gid, err error) {
	packed := base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.TrimSpace(text)))
	switch d.Compression {
	case "":
	case "zlib":
		packed, err = zlib.NewReader(packed)
	case "gzip":
		packed, err = gzip.NewReader(packed)
	default:
		return nil, unreadFormat(d.Compression)
	}
	var plain []byte
	if err == nil {
		plain, err = io.ReadAll(io.LimitReader(packed, int64(most)*gidBytes))
	}
	if err != nil {
		return nil, fmt.Errorf("its data is damaged: %w", err)
	}
	for ; len(plain) >= gidBytes; plain = plain[gidBytes:] {
		gids = append(gids, gid(binary.LittleEndian.Uint32(plain)))
	}
	return gids, nil
}
