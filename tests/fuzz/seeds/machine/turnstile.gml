graph [
  directed 1
  multigraph 1
  label "machine"
  node [ id 0 label "locked" initial 1 ]
  node [ id 1 label "open" ]
  edge [ source 0 target 1 label "coin / ok &#38; go" ]
  edge [ source 0 target 0 label "push&#47;pull / no" ]
  edge [ source 0 target 0 label "kick / no" ]
  edge [ source 1 target 1 label "coin / back" ]
  edge [ source 1 target 0 label "push&#47;pull / " ]
  edge [ source 1 target 1 label "kick / back" ]
]
