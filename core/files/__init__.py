"""Safe reading and writing of files, and the attachments that users bring."""
