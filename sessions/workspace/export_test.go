package workspace

// In these tests a tree counts as large early, so that they need not write so much.
func init() { largeNames, largeBytes = 200, 1<<20 }
