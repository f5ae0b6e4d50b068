package render

import "github.com/parlor-mud/parlor/mud/text"

const (
	tableIndent = 2
	tableGap    = 2
	// narrowestColumn is the least room in which a wrapped cell reads well.
	narrowestColumn = 24
)

func (p *pen) table(table text.Table) {
	var rows [][][]run
	var widths []int
	for _, row := range table {
		cells, _ := p.rows(row)
		for len(cells) > 0 && len(cells[len(cells)-1]) == 0 {
			cells = cells[:len(cells)-1]
		}
		for i, cell := range cells {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], totalWidth(cell))
		}
		rows = append(rows, cells)
	}
	needed := tableIndent
	for i, width := range widths {
		if i < len(widths)-1 {
			needed += width + tableGap
		} else {
			needed += min(width, narrowestColumn)
		}
	}
	for _, cells := range rows {
		switch {
		case len(cells) == 0:
			p.endLine()
		case p.Spoken:
			p.wrap(join(cells, ", "), 0, tableIndent)
		case needed <= p.Width:
			p.alignedRow(cells, widths)
		default:
			p.stackedRow(cells)
		}
	}
}

func (p *pen) alignedRow(cells [][]run, widths []int) {
	last, column := len(cells)-1, tableIndent
	p.spaces(tableIndent)
	for i, cell := range cells[:last] {
		p.writeAll(cell)
		p.spaces(widths[i] - totalWidth(cell) + tableGap)
		column += widths[i] + tableGap
	}
	if column+totalWidth(cells[last]) <= p.Width {
		p.line(cells[last])
	} else {
		p.wrap(cells[last], column, column)
	}
}

// stackedRow puts the last cell under the others.
func (p *pen) stackedRow(cells [][]run) {
	last := len(cells) - 1
	if last > 0 {
		p.spaces(tableIndent)
		p.wrap(join(cells[:last], "  "), tableIndent, 2*tableIndent)
	}
	p.spaces(2 * tableIndent)
	p.wrap(cells[last], 2*tableIndent, 2*tableIndent)
}

func join(cells [][]run, separator string) (runs []run) {
	for _, cell := range cells {
		if len(runs) > 0 && len(cell) > 0 {
			runs = append(runs, run{separator, text.Normal, len(separator)})
		}
		runs = append(runs, cell...)
	}
	return runs
}
