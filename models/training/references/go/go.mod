module references

go 1.22
