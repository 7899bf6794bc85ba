package workspace

// In these tests a tree counts as large early, so that they need not write so much.
func init() { largeNames, largeBytes = 200, 1<<20 }

// ScratchName is the name of a scratch folder of that process's.
var ScratchName = scratchName

// UseCopies has the project copied, as the variable would for every test at once.
func (o *Original) UseCopies() *Original {
	o.whyCopy = "a test asks for it"
	return o
}
