reference_dep = declare_dependency(dependencies: spec_dep)
