// Package tiled reads the maps of the Tiled editor as records, and writes maps
// out for it with their tilesets. docs/tiled.md is the modder's side of it.
package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"image"
	"regexp"
	"slices"
)

// The types here are Tiled's files. Each is read from XML or JSON, and written as XML.

// formatVersion is the oldest that has all that is written.
const formatVersion = "1.8"

type mapFile struct {
	XMLName      xml.Name   `xml:"map" json:"-"`
	Version      string     `xml:"version,attr" json:"-"`
	Orientation  string     `xml:"orientation,attr" json:"orientation"`
	RenderOrder  string     `xml:"renderorder,attr" json:"-"`
	Width        int        `xml:"width,attr" json:"width"`
	Height       int        `xml:"height,attr" json:"height"`
	TileWidth    int        `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight   int        `xml:"tileheight,attr" json:"tileheight"`
	Infinite     bool       `xml:"infinite,attr,omitempty" json:"infinite"`
	NextLayerID  int        `xml:"nextlayerid,attr" json:"-"`
	NextObjectID int        `xml:"nextobjectid,attr" json:"-"`
	Properties   properties `xml:"properties,omitempty" json:"properties"`
	Tilesets     []tileset  `xml:"tileset" json:"tilesets"`
	Layers       []layer    `xml:",any" json:"layers"`
}

// A layer holds tiles, objects or other layers.
type layer struct {
	XMLName    xml.Name   `json:"-"`
	ID         int        `xml:"id,attr" json:"-"`
	Name       string     `xml:"name,attr" json:"name"`
	Width      int        `xml:"width,attr,omitempty" json:"width"`
	Height     int        `xml:"height,attr,omitempty" json:"height"`
	Opacity    float64    `xml:"opacity,attr,omitempty" json:"-"`
	OffsetX    float64    `xml:"offsetx,attr,omitempty" json:"offsetx"`
	OffsetY    float64    `xml:"offsety,attr,omitempty" json:"offsety"`
	Properties properties `xml:"properties,omitempty" json:"properties"`
	Objects    []object   `xml:"object" json:"objects"`
	Layers     []layer    `xml:",any" json:"layers"`

	// XML has an element for the tiles, where JSON has more fields.
	Element  *tileData `xml:"data" json:"-"`
	tileData `xml:"-"`
}

type tileData struct {
	Encoding    string  `xml:"encoding,attr" json:"encoding"`
	Compression string  `xml:"compression,attr,omitempty" json:"compression"`
	Chunks      []chunk `xml:"chunk" json:"chunks"`
	numbers
}

// A chunk is a rectangle of an infinite map's layer.
type chunk struct {
	X      int `xml:"x,attr" json:"x"`
	Y      int `xml:"y,attr" json:"y"`
	Width  int `xml:"width,attr" json:"width"`
	Height int `xml:"height,attr" json:"height"`
	numbers
}

// numbers are a gid for each cell, in one of three forms.
type numbers struct {
	JSON     json.RawMessage `xml:"-" json:"data"`
	Text     string          `xml:",chardata" json:"-"`
	Elements []struct {
		GID gid `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

// A gid is a tile's number among all of a map's tilesets, or 0 for none. Its
// top bits say how the tile is turned.
type gid uint32

const (
	flippedAcross gid = 1 << (31 - iota)
	flippedDown
	flippedDiagonally
	turnedOnHexagons
)

func (g gid) number() int { return int(g & (turnedOnHexagons - 1)) }

type object struct {
	ID       int    `xml:"id,attr" json:"id"`
	Template string `xml:"template,attr,omitempty" json:"template"`
	Name     string `xml:"name,attr" json:"name"`
	classed
	GID        gid        `xml:"gid,attr,omitempty" json:"gid"`
	X          float64    `xml:"x,attr" json:"x"`
	Y          float64    `xml:"y,attr" json:"y"`
	Width      float64    `xml:"width,attr" json:"width"`
	Height     float64    `xml:"height,attr" json:"height"`
	Rotation   float64    `xml:"rotation,attr,omitempty" json:"rotation"`
	Properties properties `xml:"properties,omitempty" json:"properties"`
	Polygon    *present   `xml:"polygon" json:"polygon"`
	Polyline   *present   `xml:"polyline" json:"polyline"`
	Text       *present   `xml:"text" json:"text"`
}

// classed holds a class, which only Tiled 1.9 saves under that name.
type classed struct {
	Type  string `xml:"type,attr,omitempty" json:"type"`
	Class string `xml:"class,attr,omitempty" json:"class"`
}

// present is a part of which it matters only that it is there.
type present struct{}

func (*present) UnmarshalJSON([]byte) error { return nil }

type templateFile struct {
	XMLName xml.Name `xml:"template" json:"-"`
	Tileset *tileset `xml:"tileset" json:"tileset"`
	Object  object   `xml:"object" json:"object"`
}

// A tileset is a file, a part of a map, or a map's mention of a file.
type tileset struct {
	XMLName    xml.Name   `xml:"tileset" json:"-"`
	FirstGID   int        `xml:"firstgid,attr,omitempty" json:"firstgid"`
	Source     string     `xml:"source,attr,omitempty" json:"source"`
	Version    string     `xml:"version,attr,omitempty" json:"-"`
	Name       string     `xml:"name,attr,omitempty" json:"name"`
	TileWidth  int        `xml:"tilewidth,attr,omitempty" json:"tilewidth"`
	TileHeight int        `xml:"tileheight,attr,omitempty" json:"tileheight"`
	TileCount  int        `xml:"tilecount,attr,omitempty" json:"-"`
	Columns    int        `xml:"columns,attr,omitempty" json:"-"`
	Alignment  string     `xml:"objectalignment,attr,omitempty" json:"objectalignment"`
	Offset     *offset    `xml:"tileoffset" json:"-"`
	Image      *imageFile `xml:"image" json:"-"`
	Tiles      []tile     `xml:"tile" json:"tiles"`
	Terrains   *terrains  `xml:"wangsets" json:"-"`
}

type offset struct {
	X int `xml:"x,attr"`
	Y int `xml:"y,attr"`
}

type imageFile struct {
	Source string `xml:"source,attr"`
	Width  int    `xml:"width,attr"`
	Height int    `xml:"height,attr"`
}

type tile struct {
	ID int `xml:"id,attr" json:"id"`
	classed
	Probability float64    `xml:"probability,attr,omitempty" json:"-"`
	Properties  properties `xml:"properties,omitempty" json:"properties"`
	// A tile of a collection has a picture of its own.
	Image       *imageFile `xml:"image" json:"-"`
	ImageWidth  int        `xml:"-" json:"imagewidth"`
	ImageHeight int        `xml:"-" json:"imageheight"`
}

// size is that of the tile's picture.
func (t *tile) size(set *tileset) image.Point {
	switch {
	case t.Image != nil:
		return image.Pt(t.Image.Width, t.Image.Height)
	case t.ImageWidth > 0:
		return image.Pt(t.ImageWidth, t.ImageHeight)
	}
	return image.Pt(set.TileWidth, set.TileHeight)
}

type terrains struct {
	Sets []terrain `xml:"wangset"`
}

// A terrain tells Tiled's terrain brush which tile has which edges.
type terrain struct {
	Name   string `xml:"name,attr"`
	Type   string `xml:"type,attr"`
	Icon   int    `xml:"tile,attr"`
	Colour struct {
		Name        string  `xml:"name,attr"`
		Colour      string  `xml:"color,attr"`
		Icon        int     `xml:"tile,attr"`
		Probability float64 `xml:"probability,attr"`
	} `xml:"wangcolor"`
	Tiles []terrainTile `xml:"wangtile"`
}

type terrainTile struct {
	ID    int    `xml:"tileid,attr"`
	Sides string `xml:"wangid,attr"`
}

var (
	emptyElement = regexp.MustCompile(`<([^<>/][^<>]*)></\w+>`)
	dataElement  = regexp.MustCompile(`<data [^<]*`)
)

// encode writes a file in the shape that Tiled gives its own.
func encode(file any) ([]byte, error) {
	text, err := xml.MarshalIndent(file, "", " ")
	text = emptyElement.ReplaceAll(text, []byte("<$1/>"))
	text = dataElement.ReplaceAllFunc(text, func(rows []byte) []byte {
		return bytes.ReplaceAll(rows, []byte("&#xA;"), []byte("\n"))
	})
	return slices.Concat([]byte(xml.Header), text, []byte("\n")), err
}
