"""Raw parallel text to tokenised, split and segmented data."""
