freebody_tests(formula USES freebody_formula)
