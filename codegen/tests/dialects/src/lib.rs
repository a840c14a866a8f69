//! Small dialects that use each feature of op definitions.
