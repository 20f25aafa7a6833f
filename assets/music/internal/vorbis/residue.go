package vorbis

const residuePasses = 8

// A residue describes how the fine detail of spectra is coded.
type residue struct {
	layout                    int
	begin, end, partitionSize int
	classBook                 *codebook
	books                     [][residuePasses]*codebook // by class
}

// The layouts: a vector's values are spread over a partition, or follow each
// other, or follow each other with the channels woven into one.
const (
	spread = iota
	plain
	woven
)

func (s *setup) readResidue(r *bitReader) residue {
	res := residue{layout: r.read(16), begin: r.read(24), end: r.read(24), partitionSize: r.read(24) + 1}
	s.require(res.layout <= woven)
	res.books = make([][residuePasses]*codebook, r.read(6)+1)
	res.classBook = pick(s, s.books, r.read(8))
	passes := make([]int, len(res.books))
	for class := range passes {
		if passes[class] = r.read(3); r.flag() {
			passes[class] |= r.read(5) << 3
		}
	}
	for class := range passes {
		for pass := range residuePasses {
			if passes[class]>>pass&1 == 1 {
				book := pick(s, s.books, r.read(8))
				s.require(book.values != nil)
				res.books[class][pass] = book
			}
		}
	}
	return res
}

// read adds to each vector, until the packet ends.
func (res *residue) read(r *bitReader, vectors [][]float32) {
	if len(vectors) == 0 {
		return
	}
	size, perWord := len(vectors[0]), res.classBook.dimensions
	partitions := max(0, min(res.end, size)-res.begin) / res.partitionSize
	classes := make([]int, len(vectors)*(partitions+perWord))
	classesOf := func(vector int) []int { return classes[vector*(partitions+perWord):] }
	for pass := range residuePasses {
		for p := range partitions {
			for v := 0; pass == 0 && p%perWord == 0 && v < len(vectors); v++ {
				word := res.classBook.entry(r)
				if word < 0 {
					return
				}
				for i := perWord - 1; i >= 0; i-- {
					classesOf(v)[p+i], word = word%len(res.books), word/len(res.books)
				}
			}
			for v, vector := range vectors {
				book := res.books[classesOf(v)[p]][pass]
				if book != nil && !res.readPartition(r, book, vector[res.begin+p*res.partitionSize:][:res.partitionSize]) {
					return
				}
			}
		}
	}
}

func (res *residue) readPartition(r *bitReader, book *codebook, partition []float32) bool {
	count := len(partition) / book.dimensions
	for i := range count {
		entry := book.entry(r)
		if entry < 0 {
			return false
		}
		for d, value := range book.vectors[entry*book.dimensions:][:book.dimensions] {
			if res.layout == spread {
				partition[i+d*count] += value
			} else {
				partition[i*book.dimensions+d] += value
			}
		}
	}
	return true
}
