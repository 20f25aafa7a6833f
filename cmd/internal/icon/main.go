// Command icon draws the program's icon: as Windows resources, which the linker
// picks up from cmd/linklings, and as a PNG for Linux desktops. It runs in cmd/linklings.
package main

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"log"
	"os"

	"github.com/tc-hib/winres"
	"golang.org/x/image/draw"

	"linklings/assets"
)

func main() {
	small, _ := assets.Picture("kindlet.icon")
	medium, _ := assets.Picture("kindlet")
	large := image.NewRGBA(image.Rect(0, 0, 256, 256))
	draw.NearestNeighbor.Scale(large, large.Rect, medium, medium.Rect, draw.Src, nil)

	icon, err := winres.NewIconFromImages([]image.Image{small, medium, large})
	if err != nil {
		log.Fatal(err)
	}
	var resources winres.ResourceSet
	var picture bytes.Buffer
	err = errors.Join(resources.SetIcon(winres.ID(1), icon), png.Encode(&picture, large),
		os.WriteFile("../internal/dist/files/linklings.png", picture.Bytes(), 0o644))
	for _, arch := range []winres.Arch{winres.ArchAMD64, winres.ArchARM64} {
		var object bytes.Buffer
		err = errors.Join(err, resources.WriteObject(&object, arch), os.WriteFile("icon_windows_"+string(arch)+".syso", object.Bytes(), 0o644))
	}
	if err != nil {
		log.Fatal(err)
	}
}
