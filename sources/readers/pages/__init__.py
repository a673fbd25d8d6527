"""Text that is placed on pages, as in PDF files and scans: from lines to paragraphs."""
