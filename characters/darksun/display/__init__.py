"""Dark Sun rows, trees and stat blocks, which several pages share."""
