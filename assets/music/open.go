package music

// Open starts the contents of a music file.
func Open(_ string, data []byte) (Stream, error) {
	score, err := Parse(string(data))
	if err != nil {
		return nil, err
	}
	return score.Play(), nil
}
