"""From a `GameSpec` to a `Game`: the random stream, declarations, selection and sampling."""
