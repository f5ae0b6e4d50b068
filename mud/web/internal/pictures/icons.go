package main

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"

	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

// iconPage has the lamp in the middle of the wall, at a percentage of its width.
const iconPage = `<body style="margin:0;height:100vh;display:grid;place-items:center;background:#1d3530">
	<img src="%s" style="width:%dvw">`

// previewPage is the top of the home page, with type large enough for a chat's thumbnail.
const previewPage = `<body style="margin:0;height:100vh;box-sizing:border-box;display:flow-root;border-bottom:26px solid #5a3520;
	background:repeating-linear-gradient(90deg, #233b36 0 40px, #1d3530 40px 80px);font-family:'DejaVu Serif',serif">
	<img src="%s" style="position:absolute;right:24px;bottom:26px;width:720px">
	<h1 style="margin:105px 0 14px 64px;color:#f8ecd4;font-size:144px;line-height:1">Parlor</h1>
	<p style="margin:0 0 0 68px;color:#f3b94f;font-size:52px;line-height:1.15">A small house<br>of daily puzzles</p>`

// makeIcons draws, from the SVGs in the site's folder, the PNGs for home screens and link previews.
func makeIcons(folder string) {
	tab, err := chromium.Open(check)
	check(err)
	defer tab.Close()
	draw := func(name string, width, height int, page string) {
		tab.Screen(width, height, "light")
		tab.Eval("document.documentElement.innerHTML = " + chromium.Quote(`<meta name="viewport" content="width=device-width">`+page))
		tab.Eval("document.images[0].decode()")
		save(filepath.Join(folder, name), tab.Screenshot())
	}
	lamp := dataURL(filepath.Join(folder, "lamp.svg"))
	// Apple only rounds the corners. Android may cut away all but a circle, 80% as wide as the icon.
	draw("icon-180.png", 180, 180, fmt.Sprintf(iconPage, lamp, 80))
	draw("icon-192.png", 192, 192, fmt.Sprintf(iconPage, lamp, 76))
	draw("icon-512.png", 512, 512, fmt.Sprintf(iconPage, lamp, 76))
	draw("preview.png", 1200, 630, fmt.Sprintf(previewPage, dataURL(filepath.Join(folder, "parlour.svg"))))
}

func dataURL(path string) string {
	svg, err := os.ReadFile(path)
	check(err)
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
}
