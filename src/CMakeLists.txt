add_subdirectory(formula)
add_subdirectory(model)
add_subdirectory(engine)
add_subdirectory(elements)
